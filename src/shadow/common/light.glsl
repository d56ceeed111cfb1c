// The light being drawn, in eye space.
#include "gl/constant.glsl"

layout(std140) uniform Light {
  vec4 point;  // Homogeneous: w is 0 for a sun.
  vec4 cone;   // As geometry/light_space.h has it.
  float per_range;
  float transparency;
} light;

CONSTANT vec4 light_point, light_cone;
CONSTANT float light_per_range;

#ifdef HANDS_ON
void hand_on_light() {
  light_point = light.point;
  light_cone = light.cone;
  light_per_range = light.per_range;
}
#endif

#ifndef VERTEX
// A facet of a smooth shape can face away from the light by this cosine while its shading is lit.
const float DARK_COSINE = -0.3;

// Where light grazes or misses a facet, it is tested from above itself, by enough to see past the
// facets beside it. This is the share of the full height.
const float LIFT_PIXELS = 5.0;
float grazing_lift(float cosine) {
  const float GRAZING_COSINE = 0.05;
  float grazing = clamp(1.0 - cosine / GRAZING_COSINE, 0.0, 1.0);
  return grazing * grazing;
}

// Of unit length for a sun; reaches a lamp.
vec3 to_light_from(vec3 position) {
#if IS_LAMP
  return light_point.xyz - position;
#else
  return light_point.xyz;
#endif
}

// Within the cone and the range.
bool light_reaches(vec3 to_light) {
#if IS_LAMP
  float len = length(to_light);
  return length(to_light + light_cone.xyz * len) <= light_cone.w * len &&
         len * light_per_range <= 1.0;
#else
  return true;
#endif
}

// The mask's value for a visible share of the light. Surfaces that face away fade out gently, so
// that the host's own N.L draws the terminator and the facets do not.
vec4 mask_value(float visible, float cosine) {
  visible *= clamp(1.5 - 1.5 * cosine / DARK_COSINE, 0.0, 1.0);
#if HARD
  visible = step(0.5, visible);
#endif
  return vec4(visible);
}
#endif
