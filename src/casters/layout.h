// How a mesh lies in the heap, in texels of four words. Indices count from the start of the heap.
//
// PART_SHAPE  A header of two texels:
//               its cut-out's first texel, width, height (each with a gn_wrap on top) and cutoff;
//               its deviation, the step from a vertex to its UV, its first triangle, and if it has
//               tints.
//             Its clusters' BVH, two texels a node, and then one more node to end the last:
//               the low corner and the node to skip to; the high corner and its first triangle.
//             Its triangles: three vertices and their bulges. Its vertices. Their UVs and alphas.
//             Their joints and their weights, a texel of each.
// PART_HEADER That header alone.
// PART_RAYS   A finer BVH, as geometry/ray_bvh.h has it.
// PART_EDGES  The ends of its thin edges, two edges to a texel.
#pragma once

#include "geometry/ray_bvh.h"
#include "geometry/thin_edges.h"
#include "scene/scene.h"

typedef enum mesh_part { PART_SHAPE, PART_HEADER, PART_RAYS, PART_EDGES, PART_COUNT } mesh_part;

typedef struct heap_block {
  uint32_t first, size;
  uint64_t layout, version;  // The heap's and the mesh's, when it was written.
} heap_block;

// Starts as all zeros.
typedef struct placed_mesh {
  heap_block blocks[PART_COUNT];
  uint32_t alpha_map;  // The first texel of its cut-out.

  uint64_t listing;  // The heap's, when it was last listed.

  // Only for rays.
  ray_bvh rays;
  thin_edges thin_edges;
  uint32_t *edge_ends;
  uint32_t edge_vertices;  // The count that those were found for.
} placed_mesh;

bool gn_prepare_part(host *host, mesh *mesh, placed_mesh *placed, mesh_part part);
void gn_placed_mesh_destroy(host *host, placed_mesh *placed);

size_t gn_count_texels(const mesh *mesh, const placed_mesh *placed, mesh_part part);

// The part's block must have its place, and so must those before it.
void gn_pack_part(const mesh *mesh, placed_mesh *placed, mesh_part part, texel *out);

uint32_t gn_first_triangle(const mesh *mesh, const placed_mesh *placed);

static inline uint32_t first_vertex_of(const mesh *mesh, const placed_mesh *placed) {
  return gn_first_triangle(mesh, placed) + mesh->shape.triangle_count;
}

static inline uint32_t first_influence_of(const mesh *mesh, const placed_mesh *placed) {
  return first_vertex_of(mesh, placed) + mesh->shape.vertex_count * (mesh->shape.uvs ? 2 : 1);
}
