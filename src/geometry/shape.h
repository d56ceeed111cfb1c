// A triangle soup made ready for shadows: welded, and sorted into clusters that can be culled.
#pragma once

#include "geometry/bvh.h"

// Small enough to cull closely, and large enough that a lone cluster is worth its draw call.
enum { CLUSTER_TRIANGLES = 128 };

// The host's arrays, wherever and however aligned they are.
typedef struct soup {
  const char *positions, *uvs, *indices;  // The last two may be NULL.
  size_t position_stride, uv_stride, index_size;
  uint32_t vertex_count, triangle_count;
  const char *alphas, *normals;  // May be NULL.
  size_t alpha_stride, normal_stride;
  const uint32_t *groups;  // Vertices of different groups never weld. May be NULL.
} soup;

typedef struct shape {
  float (*positions)[3];
  float (*uvs)[3];  // With the vertex's alpha. NULL unless the soup has either.
  uint32_t (*triangles)[3];
  uint32_t vertex_count, triangle_count;
  bool is_solid;    // Closed, with every triangle anticlockwise from outside.
  bool was_turned;  // Some piece of it was inside out, like a room that a host shows from outside.
  bvh clusters;     // Over the triangles; its leaves are the clusters.

  // To move the vertices later: the soup's triangles in the order above, and a soup vertex for
  // each welded one.
  uint32_t (*source_triangles)[3];
  uint32_t *source_vertices;
  uint32_t source_vertex_count;
} shape;

// Of 1, 2 or 4 bytes.
uint32_t gn_read_unsigned(const char *at, size_t bytes);

uint32_t gn_soup_index(const soup *soup, size_t corner);
void gn_soup_position(const soup *soup, size_t vertex, float out[3]);
void gn_soup_uv(const soup *soup, size_t vertex, float out[3]);
void gn_soup_normal(const soup *soup, size_t vertex, float out[3]);

// The soup's indices must be in range, its numbers finite, and its triangles at least one.
bool gn_shape_create(host *host, const soup *soup, shape *out);

// Takes new positions from the soup. Welded vertices that have come apart are parted for good.
bool gn_shape_move(host *host, shape *shape, const soup *soup);

void gn_shape_destroy(host *host, shape *shape);

// Recomputes the bounds of a BVH over the triangles. `order` is NULL for the clusters'.
void gn_shape_refit_bvh(const shape *shape, const uint32_t *order, bvh *bvh);

static inline void shape_grow_by_triangle(const shape *shape, size_t triangle,
                                          compact_box *bounds) {
  for (size_t k = 0; k < 3; k++) {
    const float *position = shape->positions[shape->triangles[triangle][k]];
    compact_box_grow(bounds, position, position);
  }
}

static inline box shape_bounds(const shape *shape) {
  return box_from_compact(&shape->clusters.items[0].bounds);
}
