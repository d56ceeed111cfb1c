// The bottom level that the CPU traces: a wide BVH over a shape's triangles.
//
// The shape's BVH of clusters is its top. Each cluster is one more node, built by itself, so the
// clusters build in parallel into memory whose size is known beforehand.
#pragma once

#include "geometry/bulge.h"
#include "geometry/wide_bvh.h"

// Starts as all zeros.
typedef struct mesh_bvh {
  wide_nodes nodes;     // The first is the root.
  size_t upper_count;   // Those above the clusters'.
  uint32_t *triangles;  // The shape's numbers for the leaves' items.

  // A leaf of n triangles has nine rows of n floats, from 9 times its first item: x, y and z of
  // each corner. A whole vector can be loaded from any row.
  float *corners;
} mesh_bvh;

bool gn_mesh_bvh_build(host *host, const shape *shape, const bulge *bulges, mesh_bvh *out);

// Follows the shape's present vertices.
void gn_mesh_bvh_refit(const host *host, const shape *shape, const bulge *bulges, mesh_bvh *bvh);

void gn_mesh_bvh_destroy(host *host, mesh_bvh *bvh);
