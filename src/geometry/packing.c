// A tree of straight cuts. A map that gets the right area in the wrong shape loses little: 6% at
// twice the ideal aspect.
#include "geometry/packing.h"

#include <stddef.h>

typedef struct tenants {
  const demand *demands;
  rect *rooms;  // NULL to only work out the error.
  int count, margin;
} tenants;

static double total_claim(tenants t) {
  double total = 0;
  for (int i = 0; i < t.count; i++) total += demand_claim(t.demands[i]);
  return total;
}

static tenants run_of(tenants t, int first, int count) {
  return (tenants){t.demands + first, t.rooms ? t.rooms + first : NULL, count, t.margin};
}

// How many go before the cut: as near to half of the claims as can be.
static int count_before_cut(tenants t) {
  double left = total_claim(t) / 2 - demand_claim(t.demands[0]);
  int count = 1;
  while (count < t.count - 1 && left > demand_claim(t.demands[count]) / 2)
    left -= demand_claim(t.demands[count++]);
  return count;
}

static double share(tenants t, rect area);

// Either part keeps a length that it could cut again for each of its maps.
static double cut(tenants t, rect area, bool across_x) {
  int before = count_before_cut(t), length = across_x ? rect_width(area) : rect_height(area);
  tenants a = run_of(t, 0, before), b = run_of(t, before, t.count - before);
  int least = 2 * t.margin;
  double ideal = length * total_claim(a) / total_claim(t);
  int at = (int)clamp(ideal, least * a.count, length - least * b.count);
  rect first = area, second = area;
  if (across_x)
    first.x1 = second.x0 = area.x0 + at;
  else
    first.y1 = second.y0 = area.y0 + at;
  return share(a, first) + share(b, second);
}

static double share(tenants t, rect area) {
  if (t.count == 1) {
    if (t.rooms) *t.rooms = area;
    return t.demands->u / (rect_width(area) - t.margin) +
           t.demands->v / (rect_height(area) - t.margin);
  }
  // Large sets are cut across their longer side, which bounds the search.
  enum { MOST_SEARCHED = 6 };
  if (t.count > MOST_SEARCHED) return cut(t, area, rect_width(area) >= rect_height(area));
  tenants trial = {t.demands, NULL, t.count, t.margin};
  double across_x = cut(trial, area, true), across_y = cut(trial, area, false);
  return t.rooms ? cut(t, area, across_x <= across_y) : lesser(across_x, across_y);
}

void gn_share_square(const demand *demands, int count, rect square, int margin, rect *rooms) {
  if (count) share((tenants){demands, rooms, count, margin}, square);
}
