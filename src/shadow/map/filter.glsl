// From texel tests to the visible share of the light.
#include "shadow/map/probe.glsl"

const float MIN_TENT_TEXELS = 1.5;  // Narrower tents show the texels' stairs.
const float MAX_TENT_TEXELS = 4.0;

// Cut at 0.5, the four nearest tests interpolated give a smooth contour.
float filter_bilinear(Probe probe) {
  vec2 first = floor(probe.place), share = probe.place - first;
  vec2 low = vec2(test_texel(probe, first), test_texel(probe, first + vec2(1.0, 0.0)));
  vec2 high = vec2(test_texel(probe, first + vec2(0.0, 1.0)), test_texel(probe, first + 1.0));
  vec2 both = mix(low, high, share.y);
  return mix(both.x, both.y, share.x);
}

// A straight edge that crosses the box parts its corners, so five tests find most pixels that have
// none. The result is 0 or 1 if they agree.
float test_corners_and_center(Probe probe, vec2 first, vec2 last) {
  float sum = test_texel(probe, first) + test_texel(probe, last) +
              test_texel(probe, vec2(first.x, last.y)) + test_texel(probe, vec2(last.x, first.y));
  return (sum + test_texel(probe, floor(probe.place + 0.5))) / 5.0;
}

float filter_tent(Probe probe, vec2 radius, bool may_skip) {
  vec2 first = floor(probe.place - radius) + 1.0, last = floor(probe.place + radius);
  float rough = test_corners_and_center(probe, first, last);
  bool is_plain = may_skip && (rough < 0.1 || rough > 0.9);
  vec2 sum = is_plain ? vec2(round(rough), 1.0) : vec2(0.0);
  for (vec2 texel = first; !is_plain && texel.y <= last.y;) {
    vec2 weight = 1.0 - abs(texel - probe.place) / radius;
    sum += vec2(test_texel(probe, texel), 1.0) * (weight.x * weight.y);
    texel = texel.x < last.x ? texel + vec2(1.0, 0.0) : vec2(first.x, texel.y + 1.0);
  }
  return sum.x / sum.y;
}

// An edge that is filter_pixels wide each way, even where texels are larger than that.
float filter_to_width(Probe probe, float filter_pixels) {
  vec2 wanted = probe.texels_per_pixel * filter_pixels;
  vec2 radius = clamp(wanted, MIN_TENT_TEXELS, MAX_TENT_TEXELS);
  float visible = filter_tent(probe, radius, filter_pixels <= 1.0);
  float sharpening = max(1.0, min(radius.x / wanted.x, radius.y / wanted.y));
  return clamp((visible - 0.5) * sharpening + 0.5, 0.0, 1.0);
}

float filter_edge(Probe probe, float filter_pixels) {
#if HARD
  return filter_bilinear(probe);
#else
  return filter_to_width(probe, filter_pixels);
#endif
}
