// Reads the surface that the camera sees at a pixel.
#include "surface/camera.glsl"
#include "surface/encoding.glsl"

uniform highp usampler2D surfaces;

struct Surface {
  float z;  // 0 for the sky.
  Seen seen;
  vec3 normal;  // The triangle's own, turned to the camera.
  float error;  // How far along the normal the true surface may lie.
  float bend;   // How far it may be turned from the shading normal, as a sine.
  float bulge;  // How far the smooth surface that it stands for lies above it.
  bool is_caster, has_normal;
};

float z_at(ivec2 pixel) { return uintBitsToFloat(texelFetch(surfaces, pixel, 0).x); }

// Any surface that is no caster may be a facet of a smooth shape.
Surface surface_at(ivec2 pixel) {
  const float POSITION_ERROR = 1e-6, UNKNOWN_BEND = 0.15;
  uvec2 words = texelFetch(surfaces, pixel, 0).xy;
  Surface s;
  s.z = uintBitsToFloat(words.x);
  s.seen = seen_at(vec2(pixel) + 0.5, s.z);
  s.normal = gn_decode_normal(words.y);
  uint kind = gn_decode_kind(words.y);
  s.is_caster = kind < GN_NO_CASTER;
  s.has_normal = kind != GN_NO_NORMAL;
  float len = gn_decode_pixels(words.y) * s.seen.pixel;
  s.error = POSITION_ERROR * dot(abs(s.seen.position), vec3(1.0)) +
            RELATIVE_DEPTH_ERROR * s.z * abs(dot(s.normal, s.seen.nearer)) +
            (s.is_caster ? 0.0 : len);
  s.bend = s.is_caster ? gn_decode_bend(kind) : UNKNOWN_BEND;
  s.bulge = s.is_caster && kind > 0u ? len : 0.0;
  return s;
}

// The step along the surface that moves by a pixel on the screen: `axis` 0 is across, and 1 is up.
// A surface that is seen nearly edge on gets only part of that, as 16 samples cannot cover more.
vec3 footprint_side(Surface s, int axis) {
  const float MIN_VIEW_COSINE = 0.15;
  vec3 aside =
      step_at(s.seen.position, camera.eye_from_screen[axis]) * (s.seen.pixel / camera.pixel_per_w);
  vec3 view = normalize(s.seen.nearer);
  float cosine = dot(view, s.normal);
  vec3 side = (aside * cosine - view * dot(aside, s.normal)) / max(cosine, MIN_VIEW_COSINE);
  return s.has_normal ? side : vec3(0.0);
}

// A footprint is flat. Where the surface does not go on in its plane, as at a crease or on a facet
// that is narrower than a pixel, the footprint would reach into whatever is there instead.
bool goes_on_along(Surface s, ivec2 pixel, ivec2 axis) {
  const float FLAT_PIXELS = 0.25;
  bool goes_on = true;
  for (int i = -1; i <= 1; i += 2) {
    ivec2 next = clamp(pixel + i * axis, ivec2(0), ivec2(camera.size) - 1);
    float z = z_at(next);
    float apart = abs(dot(s.normal, seen_at(vec2(next) + 0.5, z).position - s.seen.position));
    goes_on = goes_on && z > 0.0 && apart <= FLAT_PIXELS * s.seen.pixel + s.error;
  }
  return goes_on;
}
