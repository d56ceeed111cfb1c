#include "geometry/outline.h"

// cos(i * 90 / TURNS degrees)
static const double COSINES[TURNS + 1] = {1,
                                          0.9807852804032304,
                                          0.9238795325112867,
                                          0.8314696123025452,
                                          0.7071067811865476,
                                          0.5555702330196022,
                                          0.3826834323650898,
                                          0.1950903220161283,
                                          0};

vec3 gn_direction(int index) {
  int turn = index % TURNS;
  double cosine = COSINES[turn], sine = COSINES[TURNS - turn];
  return index < TURNS ? (vec3){cosine, sine, 0} : (vec3){-sine, cosine, 0};
}

mat4 gn_turned_from_plain(int turn) {
  vec3 x = gn_direction(turn);
  return (mat4){{{x.x, -x.y, 0, 0}, {x.y, x.x, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
}

outline gn_outline_of_box(box b) {
  outline out = {.low_z = b.low.z, .high_z = b.high.z};
  double x = (b.low.x + b.high.x) / 2, y = (b.low.y + b.high.y) / 2;
  for (int i = 0; i < DIRECTIONS; i++) {
    vec3 d = gn_direction(i);
    double middle = d.x * x + d.y * y, reach = fabs(d.x) * (b.high.x - x) + d.y * (b.high.y - y);
    out.low[i] = middle - reach;
    out.high[i] = middle + reach;
  }
  return out;
}

void gn_outline_grow(outline *outline, const struct outline *other) {
  for (int i = 0; i < DIRECTIONS; i++) {
    outline->low[i] = lesser(outline->low[i], other->low[i]);
    outline->high[i] = greater(outline->high[i], other->high[i]);
  }
  outline->low_z = lesser(outline->low_z, other->low_z);
  outline->high_z = greater(outline->high_z, other->high_z);
}

box gn_outline_box(const outline *o, int turn) {
  return (box){{o->low[turn], o->low[turn + TURNS], o->low_z},
               {o->high[turn], o->high[turn + TURNS], o->high_z}};
}
