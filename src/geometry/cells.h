// A target in 32 x 32 cells, a bit for each: which parts of it are needed, or have been drawn.
#pragma once

#include <stdint.h>

#include "geometry/bounds.h"

enum { CELLS = 32 };

typedef struct cell_mask {
  uint32_t rows[CELLS];
} cell_mask;

// How much of a box matters to a query.
typedef enum overlap { OVERLAP_NONE, OVERLAP_PART, OVERLAP_WHOLE } overlap;

cell_mask gn_all_cells(void);
bool gn_cells_are_empty(const cell_mask *cells);
cell_mask gn_cells_union(const cell_mask *a, const cell_mask *b);
cell_mask gn_cells_difference(const cell_mask *a, const cell_mask *b);

// Adds every cell within `reach` of one that is set.
cell_mask gn_cells_spread(const cell_mask *cells, int reach);

// The cells that a box touches in x and y, in a target of this size.
rect gn_cells_under(box bounds, int width, int height);
void gn_cells_set(cell_mask *cells, rect area, bool value);

// An area at the border is never whole, since the box may go on outside.
overlap gn_cells_overlap(const cell_mask *cells, rect area);
