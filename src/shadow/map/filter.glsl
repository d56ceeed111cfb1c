// From texel tests to the visible share of the light.
#include "shadow/map/probe.glsl"

const float MIN_TENT_TEXELS = 1.5;  // Narrower tents show the texels' stairs.
const float MAX_TENT_TEXELS = 4.0;

float sharpened(float visible, float gain) { return clamp((visible - 0.5) * max(gain, 1.0) + 0.5, 0.0, 1.0); }

// Cut at 0.5, the four nearest tests interpolated give a smooth contour.
float filter_bilinear(Probe probe) {
  vec2 first = floor(probe.place), share = probe.place - first;
  vec2 low = vec2(test_texel(probe, first), test_texel(probe, first + vec2(1.0, 0.0)));
  vec2 high = vec2(test_texel(probe, first + vec2(0.0, 1.0)), test_texel(probe, first + 1.0));
  vec2 both = mix(low, high, share.y);
  return mix(both.x, both.y, share.x);
}

// A tent over 4x4 tests follows a straight edge to a fraction of a texel, but wears away corners
// and thin things. How far the tests lean to one side tells those apart, and they get the narrow
// filter. An anti-aliased edge is then made a pixel wide, whatever a texel's size.
float filter_contour(Probe probe) {
  const float STRAIGHT_LEAN = 0.27, THIN_LEAN = 0.17;
  vec2 first = floor(probe.place) - 1.0, share = probe.place - first;
  vec3 wide = vec3(0.0);
  float narrow = 0.0;
  for (int i = 0; i < 16; i++) {
    vec2 texel = vec2(i % 4, i / 4), offset = texel - share;
    vec2 tent = 0.5 - 0.25 * abs(offset), peak = 1.0 - abs(offset);
    float lit = test_texel(probe, first + texel);
    wide += vec3(offset, 1.0) * (lit * tent.x * tent.y);
    if (abs(texel.x - 1.5) < 1.0 && abs(texel.y - 1.5) < 1.0) narrow += lit * peak.x * peak.y;
  }
  float width = clamp((length(wide.xy) - THIN_LEAN) / (STRAIGHT_LEAN - THIN_LEAN), 0.0, 1.0);
#if HARD
  return mix(narrow, wide.z, width);
#else
  float pixel = max(probe.texels_per_pixel.x, probe.texels_per_pixel.y);
  width = max(width, clamp(pixel - 1.0, 0.0, 1.0));
  return sharpened(mix(narrow, wide.z, width), (1.0 + width) / pixel);
#endif
}

// An edge that is filter_pixels wide each way, even where texels are larger than that.
float filter_blurred(Probe probe, float filter_pixels) {
  vec2 wanted = probe.texels_per_pixel * filter_pixels;
  vec2 radius = clamp(wanted, MIN_TENT_TEXELS, MAX_TENT_TEXELS);
  vec2 first = floor(probe.place - radius) + 1.0, last = floor(probe.place + radius), sum = vec2(0.0);
  for (vec2 texel = first; texel.y <= last.y;) {
    vec2 weight = 1.0 - abs(texel - probe.place) / radius;
    sum += vec2(test_texel(probe, texel), 1.0) * (weight.x * weight.y);
    texel = texel.x < last.x ? texel + vec2(1.0, 0.0) : vec2(first.x, texel.y + 1.0);
  }
  return sharpened(sum.x / sum.y, min(radius.x / wanted.x, radius.y / wanted.y));
}

float filter_edge(Probe probe, float filter_pixels) {
#if BLURRED
  return filter_blurred(probe, filter_pixels);
#else
  return filter_contour(probe);
#endif
}
