// A shape's triangles in a BVH for rays, packed for casters/walk.glsl to walk.
#pragma once

#include "geometry/shape.h"
#include "geometry/texel.h"

// Nodes are one texel: a box in 16-bit grid coordinates, and a link. A leaf is followed by its
// triangles, so the walk goes on from the end of those; its link is LEAF_BIT and that end. An inner
// node's link is where to skip to. A triangle is three corners, in grid coordinates, and
// for a cut-out a fourth texel that with the three spare words holds its UVs and alphas.
#define LEAF_BIT 0x80000000U

// Starts as all zeros.
typedef struct ray_bvh {
  bvh nodes;
  uint32_t *order;
  mat4 grid_from_mesh;
} ray_bvh;

bool gn_ray_bvh_build(host *host, const shape *shape, ray_bvh *out);
void gn_ray_bvh_destroy(host *host, ray_bvh *bvh);

size_t gn_ray_bvh_texels(const shape *shape, const ray_bvh *bvh);

// Refits the BVH to the shape's present vertices, and packs it to lie from texel `first` on.
void gn_ray_bvh_pack(const shape *shape, ray_bvh *bvh, uint32_t first, texel *out);
