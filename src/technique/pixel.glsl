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
// A byte of the visible share under the narrowest penumbra; two bits of how freely that may be
// smoothed; and six of the factor for wider ones, which always may. Edges that are narrower than a
// pixel or two are not smoothed, or they would lose their place. gn_Filtered has the last three.
void write_penumbra(Pixel p, float visible, float radius, float wider) {
  const float SHARP_PIXELS = 1.5;
  float width = radius * sqrt(abs(dot(p.surface.normal, normalize(p.surface.seen.nearer))));
  float freedom = radius > 0.0 ? width / SHARP_PIXELS - 1.0 : 1.0;
  if (!(p.receiver.unshadowed > 0.0 && p.receiver.cosine > 0.0)) freedom = 0.0;
  vec3 shares = vec3(wider > 0.0 ? visible / wider : 1.0, freedom, wider);
  if (!(p.receiver.unshadowed > 0.0)) shares.x = 0.0;
  uvec3 bits = uvec3(clamp(shares, 0.0, 1.0) * vec3(255.0, 3.0, 63.0) + 0.5) << uvec3(0, 8, 10);
  result = uvec4(bits.x | bits.y | bits.z);
}
#else
void write_mask(vec4 values) { result = values; }

void write_penumbra(Pixel p, float visible, float radius, float wider) {
  vec3 arriving = vec3(gn_arriving(p.light, p.receiver, visible));
  write_mask(p.surface.z > 0.0 ? gn_mask_values(p.light, p.receiver, arriving).rrrr : vec4(1.0));
}
#endif

// For a share that has no noise to smooth.
void write_visibility(Pixel p, float visible) { write_penumbra(p, visible, 1e-9, 1.0); }

#if SHOWS
const float PINK_HUE = 0.9, TINT = 0.4;

// Successive numbers get hues that are far apart.
float numbered_hue(int number) { return fract(0.382 * float(number)); }

void show_hue(float hue) {
  result =
      vec4(clamp(abs(fract(hue + vec3(0.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0, 0.0, 1.0), TINT);
}
#endif
