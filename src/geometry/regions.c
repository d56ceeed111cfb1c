// Bottom-left packing: a new rectangle starts at the origin, or at a corner of another.
#include "geometry/regions.h"

static bool is_free(const rect *taken, size_t count, rect place) {
  for (size_t i = 0; i < count; i++)
    if (!rect_is_empty(rect_intersection(taken[i], place))) return false;
  return true;
}

// The area of the grown texture. Among equals, it prefers one that stays square, and then the
// origin.
static double cost_of(rect place, rect extent) {
  double width = greater(place.x1, extent.x1), height = greater(place.y1, extent.y1);
  return width * height + greater(width, height) * greater(width, height) / 4 + place.x0 + place.y0;
}

rect gn_find_region(const rect *taken, size_t count, rect extent, int width, int height, int most) {
  rect best = {0};
  double least = INFINITY;
  for (size_t i = 0; i < 4 * count + 1; i++) {
    rect other = i / 4 < count ? taken[i / 4] : (rect){0};
    const int corners[4][2] = {
        {other.x1, other.y0}, {other.x0, other.y1}, {other.x1, 0}, {0, other.y1}};
    rect place = rect_moved((rect){0, 0, width, height}, corners[i % 4][0], corners[i % 4][1]);
    double cost = cost_of(place, extent);
    if (place.x1 > most || place.y1 > most || cost >= least || !is_free(taken, count, place))
      continue;
    best = place;
    least = cost;
  }
  return best;
}
