// The whole kernel, for a file in simd/ to include once it has defined its `part`.
//
//   lanes.h       vectors of 16 floats
//   beams.h       a packet of rays, as boxes that are swept to or from one apex
//   slabs.h       those against a node's boxes
//   walk.h        takes a packet through both levels of BVH
//   leaf.h        a leaf's triangles as the planes of their shadows
//   holes.h       cut-outs and section planes
//   coverage.h    anti-aliasing
//   occlusion.h   which rays to a light are blocked
//   lens.h        the camera's rays
//   facet.h       the smooth surface over a triangle
//   sight.h       which triangles the camera's rays meet
//   strips.h      how workers share a frame
//   depth.h       THE FIRST PASS: from the host's depth to the true surfaces'
//   surface.h     a tile's points, normals and footprints
//   emitter.h     a light's place and reach
//   disc.h        its samples, as bits
//   cone.h        what a triangle covers of those, from each point
//   lattice.h     a few points that stand for a tile, under wide penumbras
//   penumbra.h    a soft light's visible share
//   glass.h       what panes let through
//   lighting.h    one light's share at those points
//   flat_tile.h   the same for a tile that shows one plane, from its corners
//   tile_bytes.h  from shares to bytes
//   masks.h       THE SECOND PASS: every light, tile by tile
//   points.h      point queries
#pragma once

#include "trace/kernel/depth.h"
#include "trace/kernel/masks.h"
#include "trace/kernel/points.h"

#define KERNEL(name) \
  { name, find_surfaces, find_masks, query_points }
