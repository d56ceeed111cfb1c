// A light as the kernels need it: where it is, what it reaches, and points of its disc.
#pragma once

#include "trace/kernel/lanes.h"

// As a homogeneous point about the origin.
static vec4 light_point(const light *light, vec3 origin) {
  const emitter *e = &light->emitter;
  return e->is_sun ? vec4_from(vec3_scale(e->direction, -1), 0)
                   : vec4_from(vec3_sub(e->position, origin), 1);
}

// Of the ways from points to a lamp, those within its cone and range.
INLINE lanes within_reach(const emitter *e, vectors to_lamp) {
  if (emitter_reaches_everywhere(e)) return ALL_LANES;
  floats distance = root(dot(to_lamp, to_lamp));
  vec4 cone = emitter_cone(e);
  vectors chord = mul_add3(splat_vec3(vec4_xyz(cone)), distance, to_lamp);
  floats most_chord = scale(distance, (float)cone.w);
  return at_most(dot(chord, chord), mul(most_chord, most_chord)) &
         at_most(distance, splat((float)lesser(e->range, HUGE_FLOAT)));
}

static int count_disc_samples(const light *light) {
  static const int COUNTS[] = {
      [GN_QUALITY_LOW] = 16, [GN_QUALITY_MEDIUM] = 64, [GN_QUALITY_HIGH] = 256};
  return light_is_soft(light) ? COUNTS[light->quality] : 1;
}

// On a sunflower's pattern, over the disc that faces a receiver.
static vec4 disc_point(const light *light, vec4 center, vec3 receiver, int sample) {
  const double GOLDEN_ANGLE = 2.399963229728653;
  int count = count_disc_samples(light);
  if (count == 1) return center;
  vec3 axis = vec3_unit(vec3_sub(vec4_xyz(center), vec3_scale(receiver, center.w)));
  vec3 u = vec3_unit(vec3_cross(axis, vec3_axis(fabs(axis.x) < 0.9 ? 0 : 1))),
       v = vec3_cross(axis, u);
  double radius = light->size * sqrt((sample + 0.5) / count), angle = GOLDEN_ANGLE * sample;
  center = vec4_add_scaled(center, vec4_from(u, 0), radius * cos(angle));
  return vec4_add_scaled(center, vec4_from(v, 0), radius * sin(angle));
}
