// A shape as the GPU culls and draws it, in texels of four floats.
//
// First comes a tree, depth first. A node is two texels: its low corner and how many texels further
// the next node is if this one is passed by; and its high corner and, for a leaf, how many clusters
// it has. A leaf is followed by two texels of bounds for each of its clusters, and then by all
// their corners: one texel each, or two with UVs.
#pragma once

#include "geometry/shape.h"
#include "geometry/texel.h"

// As in shadow/virtual/lists.glsl.
enum { CLUSTER_SIZE = 16, LEAF_CLUSTERS = 16 };

static inline uint32_t count_clusters(const shape *shape) {
  return (shape->triangle_count - 1) / CLUSTER_SIZE + 1;
}

size_t gn_cluster_pack_texels(const shape *shape);
void gn_cluster_pack(const shape *shape, texel *out);
