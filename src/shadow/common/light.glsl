// The light being drawn, in eye space.
layout(std140) uniform Light {
  vec4 point;  // Homogeneous: w is 0 for a sun.
  vec3 cone_axis;
  float cone_cosine;
  float per_range;
} light;

// A facet of a smooth shape can face away from the light by this cosine while its shading is lit.
const float DARK_COSINE = -0.3;

// Of unit length for a sun; reaches a lamp.
vec3 to_light_from(vec3 position) { return light.point.xyz - position * light.point.w; }

// Within the cone and the range.
bool light_reaches(vec3 to_light) {
  float len = length(to_light);
  return -dot(to_light, light.cone_axis) >= light.cone_cosine * len && len * light.per_range <= 1.0;
}

// Fades out gently, so that the host's own N.L draws the terminator and the facets do not.
float facing_share(float cosine) { return smoothstep(DARK_COSINE, DARK_COSINE / 3.0, cosine); }

// The mask's value for a visible share of the light.
vec4 mask_value(float visible, float cosine) {
  visible *= facing_share(cosine);
#if HARD
  visible = step(0.5, visible);
#endif
  return vec4(visible);
}
