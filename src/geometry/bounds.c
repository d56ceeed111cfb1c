#include "geometry/bounds.h"

#include <float.h>

static float round_up(double x) {
  float nearest = (float)clamp(x, -FLT_MAX, FLT_MAX);
  return nearest < x && nearest < FLT_MAX ? nextafterf(nearest, INFINITY) : nearest;
}

compact_box gn_box_compact(box b) {
  return (compact_box){{-round_up(-b.low.x), -round_up(-b.low.y), -round_up(-b.low.z)},
                       {round_up(b.high.x), round_up(b.high.y), round_up(b.high.z)}};
}

static void widen_to_grid(double *low, double *high, double share) {
  double step = ldexp(share, ilogb(*high - *low));
  *low = step * floor(*low / step);
  *high = step * ceil(*high / step);
}

box gn_box_on_grid(box b, double share) {
  widen_to_grid(&b.low.x, &b.high.x, share);
  widen_to_grid(&b.low.y, &b.high.y, share);
  widen_to_grid(&b.low.z, &b.high.z, share);
  return b;
}

// Bounds value / w from above, for w between 1 / per_far and 1 / per_near; the latter may be
// infinite.
static double highest_ratio(double value, double per_near, double per_far) {
  return value * (value > 0 ? per_near : per_far);
}

static vec3 highest_ratios(vec3 v, double per_near, double per_far) {
  return (vec3){highest_ratio(v.x, per_near, per_far), highest_ratio(v.y, per_near, per_far),
                highest_ratio(v.z, per_near, per_far)};
}

box gn_divide_bounds(vec4 center, vec4 extent) {
  if (center.w + extent.w <= 0) return box_empty();
  double per_far = 1 / (center.w + extent.w);
  double per_near = center.w > extent.w ? 1 / (center.w - extent.w) : INFINITY;
  vec3 high = vec3_add(vec4_xyz(center), vec4_xyz(extent));
  vec3 minus_low = vec3_sub(vec4_xyz(extent), vec4_xyz(center));
  return (box){vec3_scale(highest_ratios(minus_low, per_near, per_far), -1),
               highest_ratios(high, per_near, per_far)};
}

box gn_box_transform(box b, const mat4 *m) {
  vec3 half = vec3_scale(box_size(b), 0.5);
  vec4 extent = vec4_scale(vec4_abs(m->column[0]), half.x);
  extent = vec4_add_scaled(extent, vec4_abs(m->column[1]), half.y);
  extent = vec4_add_scaled(extent, vec4_abs(m->column[2]), half.z);
  return gn_divide_bounds(mat4_apply_point(m, box_center(b)), extent);
}
