// From texel tests to the visible share of the light.
#include "shadow/map/probe.glsl"

const float MIN_TENT_TEXELS = 1.5;  // Narrower tents show the texels' stairs.
const float MAX_TENT_TEXELS = 4.0;

float sharpened(float visible, float gain) { return clamp((visible - 0.5) * max(gain, 1.0) + 0.5, 0.0, 1.0); }

float interpolated(vec4 square, vec2 share) {
  vec2 both = mix(square.xy, square.zw, share.y);
  return mix(both.x, both.y, share.x);
}

// A tent over 4x4 tests follows a straight edge to a fraction of a texel, but wears away corners
// and thin things. How far the tests lean to one side tells those apart, and they get the narrow
// filter. An anti-aliased edge is then made a pixel wide, whatever a texel's size.
float filter_contour(Probe probe) {
  const float STRAIGHT_LEAN = 0.27, THIN_LEAN = 0.17;
  vec2 first = floor(probe.place), share = probe.place - first;
  Sixteen read = sixteen_about(first);
  mat4 rows;
  FOR_4(rows[i] = step(gaps_at(probe, first, read.across, vec4(read.up[i]), read.rows[i]), vec4(0.0)))
  vec4 x = SIXTEEN_STEPS - share.x, y = SIXTEEN_STEPS - share.y;
  vec4 tent_x = 0.5 - 0.25 * abs(x), tent_y = 0.5 - 0.25 * abs(y);
  vec4 by_column = rows * tent_y, by_row = tent_x * rows;
  vec3 wide = vec3(dot(by_column, tent_x * x), dot(by_row, tent_y * y), dot(by_column, tent_x));
  float narrow = interpolated(vec4(rows[1].yz, rows[2].yz), share);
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
