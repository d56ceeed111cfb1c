// gn_shadow and gn_colored_shadow, for hosts' shaders. Only those names are theirs to use.
#ifdef GL_ES
precision highp float;
precision highp int;
#endif
#define GN_HAS_CASCADES 1
#define GN_HAS_PAGES 1
#define GN_ROWS 16

#include "shadowmap/glass_array.glsl"

vec4 gn_read(int texel) { return uintBitsToFloat(gn_heap_texel(texel)); }

#include "shadowmap/pages.glsl"
#include "shadowmap/stable.glsl"

#ifdef GN_WITHOUT_GLASS
vec3 gn_through_glass(gn_Light light, gn_Receiver receiver, float visible) { return vec3(visible); }
#else
#include "shadowmap/glass.glsl"
#endif

// A light that was not drawn has texels of zeros. The host's position is off by its rounding, and
// by how far the rasteriser has moved its vertices. Any surface may be a facet of a smooth shape.
vec4 gn_look_up(int light, vec3 position_from_eye, vec3 face_normal) {
  const float POSITION_ERROR = 2e-6, UNKNOWN_BEND = 0.15;
  gn_Light source = gn_read_light(light * GN_LIGHT_TEXELS);
  if (source.cone.w == 0.0) return vec4(1.0);
  vec2 errors = gn_read(source.first + GN_AT_KIND).zw;
  float pixel = dot(gn_read(source.first + GN_AT_PIXEL), vec4(position_from_eye, 1.0));
  float size = max(abs(face_normal.x), max(abs(face_normal.y), abs(face_normal.z)));
  gn_Receiver receiver = gn_receive(
      source, position_from_eye, size > 0.0 ? normalize(face_normal / size) : vec3(0.0), abs(pixel),
      POSITION_ERROR * length(position_from_eye) + errors.x + 2.0 * errors.y * abs(pixel),
      UNKNOWN_BEND, 0.0);
  if (receiver.unshadowed == 0.0) return vec4(0.0);
  float arriving = gn_arriving(source, receiver, gn_test_stable(source, receiver).visible);
  return gn_mask_values(source, receiver, gn_through_glass(source, receiver, arriving));
}

float gn_shadow(int light, vec3 position_from_eye, vec3 face_normal) {
  return gn_look_up(light, position_from_eye, face_normal).a;
}

vec3 gn_colored_shadow(int light, vec3 position_from_eye, vec3 face_normal) {
  return gn_look_up(light, position_from_eye, face_normal).rgb;
}
