#include "geometry/tiling.h"

#include <string.h>

enum { PLACE_BITS = 7 };

static size_t units_in(int side) {
  size_t across = (size_t)side / SMALLEST_SQUARE;
  return across * across;
}

static rect square_at(size_t unit, int side) {
  int x = 0, y = 0;
  for (int bit = 0; bit < PLACE_BITS; bit++) {
    x += (int)(unit >> 2 * bit & 1) * (SMALLEST_SQUARE << bit);
    y += (int)(unit >> 2 * bit >> 1 & 1) * (SMALLEST_SQUARE << bit);
  }
  return (rect){x, y, x + side, y + side};
}

static size_t first_unit(rect square) {
  size_t x = (size_t)square.x0 / SMALLEST_SQUARE, y = (size_t)square.y0 / SMALLEST_SQUARE, unit = 0;
  for (int bit = 0; bit < PLACE_BITS; bit++)
    unit |= ((x >> bit & 1) | (y >> bit & 1) << 1) << 2 * bit;
  return unit;
}

rect gn_tiling_take(tiling *tiling, int side, int most) {
  size_t count = units_in(side), end = units_in(1 << ilogb(lesser(most, LARGEST_TILING)));
  for (size_t unit = 0; unit + count <= end; unit += count) {
    if (memchr(tiling->is_taken + unit, 1, count)) continue;
    memset(tiling->is_taken + unit, 1, count);
    return square_at(unit, side);
  }
  return (rect){0};
}

void gn_tiling_give_back(tiling *tiling, rect square) {
  memset(tiling->is_taken + first_unit(square), 0, units_in(rect_width(square)));
}

rect gn_tiling_extent(rect square) {
  size_t end = first_unit(square) + units_in(rect_width(square));
  rect extent = {0, 0, SMALLEST_SQUARE, SMALLEST_SQUARE};
  for (size_t units = 1; units < end; units *= 2)
    *(extent.x1 > extent.y1 ? &extent.y1 : &extent.x1) *= 2;
  return extent;
}
