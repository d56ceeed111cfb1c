// The edges of a triangle soup.
#pragma once

#include "geometry/shape.h"

// One triangle's use of an edge.
typedef struct edge_use {
  uint32_t low, high;  // The edge's vertices, in order of their numbers.
  uint32_t corner;     // 3 * triangle + the corner at which the triangle starts the edge.
} edge_use;

// Every use, with those of one edge together. There are three for each triangle. To free.
edge_use *gn_list_edge_uses(host *host, const shape *shape);

// How many uses from `first` on belong to its edge.
size_t gn_count_edge_uses(const edge_use *uses, size_t first, size_t total);

// Whether the triangle runs along the edge from its low vertex to its high one.
static inline bool edge_use_rises(const shape *shape, edge_use use) {
  return shape->triangles[use.corner / 3][use.corner % 3] == use.low;
}
