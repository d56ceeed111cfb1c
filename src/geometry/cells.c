#include "geometry/cells.h"

#include <stdlib.h>

cell_mask gn_all_cells(void) {
  cell_mask all = {0};
  gn_cells_set(&all, (rect){0, 0, CELLS, CELLS}, true);
  return all;
}

bool gn_cells_are_empty(const cell_mask *cells) {
  return gn_cells_overlap(cells, (rect){0, 0, CELLS, CELLS}) == OVERLAP_NONE;
}

cell_mask gn_cells_union(const cell_mask *a, const cell_mask *b) {
  cell_mask out;
  for (int y = 0; y < CELLS; y++) out.rows[y] = a->rows[y] | b->rows[y];
  return out;
}

cell_mask gn_cells_difference(const cell_mask *a, const cell_mask *b) {
  cell_mask out;
  for (int y = 0; y < CELLS; y++) out.rows[y] = a->rows[y] & ~b->rows[y];
  return out;
}

cell_mask gn_cells_spread(const cell_mask *cells, int reach) {
  cell_mask out = {0};
  for (int y = 0; y < CELLS; y++) {
    uint32_t row = cells->rows[y];
    for (int step = 0; step < reach; step++) row |= row << 1 | row >> 1;
    for (int other = 0; other < CELLS; other++)
      out.rows[other] |= abs(other - y) <= reach ? row : 0;
  }
  return out;
}

rect gn_cells_under(box bounds, int width, int height) {
  double x = (double)CELLS / width, y = (double)CELLS / height;
  box scaled = {{bounds.low.x * x, bounds.low.y * y}, {bounds.high.x * x, bounds.high.y * y}};
  return rect_around(scaled, CELLS, CELLS);
}

static uint32_t columns_of(rect area) {
  return rect_is_empty(area) ? 0 : ~0U >> (CELLS - rect_width(area)) << area.x0;
}

void gn_cells_set(cell_mask *cells, rect area, bool value) {
  uint32_t columns = columns_of(area);
  for (int y = area.y0; y < area.y1; y++)
    cells->rows[y] = value ? cells->rows[y] | columns : cells->rows[y] & ~columns;
}

overlap gn_cells_overlap(const cell_mask *cells, rect area) {
  uint32_t columns = columns_of(area), any = 0, all = columns;
  for (int y = area.y0; y < area.y1; y++) {
    any |= cells->rows[y] & columns;
    all &= cells->rows[y];
  }
  if (!any) return OVERLAP_NONE;
  bool is_inside = area.x0 > 0 && area.y0 > 0 && area.x1 < CELLS && area.y1 < CELLS;
  return is_inside && all == columns ? OVERLAP_WHOLE : OVERLAP_PART;
}
