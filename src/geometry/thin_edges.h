// The edges of a shape's thin parts, such as wires and slats, which a coarse map can miss.
#pragma once

#include "geometry/shape.h"

enum { THIN_STEPS = 96 };  // Half octaves of thickness, down from the shape's own size.

// Starts as all zeros.
typedef struct thin_edges {
  uint32_t thinner_than[THIN_STEPS];  // How many edges are in each step or a thinner one.
  double size;
} thin_edges;

// Returns the edges' vertices, thinnest first, to free.
uint32_t *gn_find_thin_edges(host *host, const shape *shape, thin_edges *out);

// How many edges, from the first, hold all the parts that are thinner than this.
uint32_t gn_count_thin_edges(const thin_edges *edges, double thickness);
