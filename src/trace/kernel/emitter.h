// A light as the kernels need it: where it is, and what it reaches.
#pragma once

#include "trace/kernel/lanes.h"

// A lamp's cone and range.
typedef struct reach {
  bool is_limited;
  vec3 axis;
  double chord;  // From the axis to the cone's rim, at a distance of 1.
  double range;
} reach;

static reach reach_of(const emitter *e) {
  vec4 cone = emitter_cone(e);
  return (reach){!emitter_reaches_everywhere(e), vec4_xyz(cone), cone.w,
                 lesser(e->range, HUGE_FLOAT)};
}

// Of the ways from points to a lamp, those within its reach.
INLINE lanes within_reach(const reach *r, vectors to_lamp) {
  if (!r->is_limited) return ALL_LANES;
  floats distance = root(dot(to_lamp, to_lamp));
  vectors chord = mul_add3(splat_vec3(r->axis), distance, to_lamp);
  floats most_chord = scale(distance, (float)r->chord);
  return at_most(dot(chord, chord), mul(most_chord, most_chord)) &
         at_most(distance, splat((float)r->range));
}

// A cone is convex up to 180 degrees, and again when it is whole.
INLINE bool has_convex_reach(const reach *r) { return r->chord * r->chord <= 2 || r->chord >= 2; }

// False only if the lamp reaches no point of a box, given about it.
static bool may_reach_box(const reach *r, vec3 center, vec3 extent) {
  if (!r->is_limited) return true;
  vec3 gap = vec3_max(vec3_sub(vec3_abs(center), extent), (vec3){0, 0, 0});
  if (vec3_dot(gap, gap) > r->range * r->range) return false;
  double distance = vec3_length(center);
  vec3 chord = vec3_sub(center, vec3_scale(r->axis, distance));
  return vec3_length(chord) <= r->chord * distance + 2 * vec3_length(extent);
}

INLINE vectors ways_to(vec4 point, vectors from) {
  return mul_add3(from, splat((float)-point.w), splat_vec3(vec4_xyz(point)));
}
