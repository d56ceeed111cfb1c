// For the fragment shaders that answer a mask's pixels. One that cannot answer a pixel discards it,
// and leaves it to the light's next draw.
#include "technique/receiver.glsl"

#if SHOWS
in vec2 uv;
#endif

#if RESOLVED && !SHOWS
out uvec4 result;
#else
out vec4 result;
#endif

Pixel own_pixel() {
#if SHOWS
  return pixel_at(ivec2(min(uv * camera.size, camera.size - 0.5)));
#else
  return pixel_at(ivec2(gl_FragCoord.xy));
#endif
}

#if RESOLVED && !SHOWS
// A byte of the visible share, and one of how freely that may be smoothed. Edges that are narrower
// than a pixel or two are not, or they would lose their place. `radius` is as gn_Filtered has it.
void write_visibility(Pixel p, float visible, float radius) {
  const float SHARP_PIXELS = 1.5;
  float width = radius * sqrt(abs(dot(p.surface.normal, normalize(p.surface.seen.nearer))));
  float freedom = radius > 0.0 ? clamp(width / SHARP_PIXELS - 1.0, 0.0, 1.0) : 1.0;
  if (!(p.receiver.unshadowed > 0.0 && p.receiver.cosine > 0.0)) freedom = 0.0;
  result = uvec4(uint(255.0 * clamp(visible, 0.0, 1.0) + 0.5) | uint(255.0 * freedom + 0.5) << 8);
}
#else
void write_mask(vec4 values) { result = values; }

void write_visibility(Pixel p, float visible, float radius) {
  vec3 arriving = vec3(gn_arriving(p.light, p.receiver, visible));
  write_mask(p.surface.z > 0.0 ? gn_mask_values(p.light, p.receiver, arriving).rrrr : vec4(1.0));
}
#endif

#if SHOWS
const float PINK_HUE = 0.9, TINT = 0.4;

// Successive numbers get hues that are far apart.
float numbered_hue(int number) { return fract(0.382 * float(number)); }

void show_hue(float hue) {
  result =
      vec4(clamp(abs(fract(hue + vec3(0.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0, 0.0, 1.0), TINT);
}
#endif
