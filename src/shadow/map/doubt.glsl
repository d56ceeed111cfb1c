// Whether a map's answer can be trusted at a pixel.
#include "shadow/common/verdict.glsl"
#include "shadow/map/ground.glsl"
#include "shadow/map/nearest.glsl"

uniform sampler2D thin_marks;

float thin_mark_at(Probe probe) { return textureLod(thin_marks, atlas_uv(probe.place), 0.0).r; }

vec2 span_of(vec4 gaps) {
  return vec2(min(min(gaps.x, gaps.y), min(gaps.z, gaps.w)), max(max(gaps.x, gaps.y), max(gaps.z, gaps.w)));
}

vec4 judge(Probe probe) {
  vec4 gaps = nearest_gaps(probe), tests = step(gaps, vec4(unforgiven(probe)));
  vec2 span = span_of(gaps);
#if !HARD
  // An anti-aliased pixel is in doubt if an edge crosses any part of it.
  vec2 reach = min(probe.texels_per_pixel, 3.0);
  vec2 low = floor(probe.place - reach + 0.5), high = floor(probe.place + reach + 0.5);
  vec2 wide = span_of(vec4(gap_at(probe, low), gap_at(probe, vec2(high.x, low.y)),
                           gap_at(probe, vec2(low.x, high.y)), gap_at(probe, high)));
  span = vec2(min(span.x, wide.x), max(span.y, wide.y));
#endif
  float ground = test_ground(probe);
  vec4 answer = mask_value(interpolated(tests, fract(probe.place)) * ground, probe.cosine);

  bool is_surely_dark = span.x > SURE_TEXELS * probe.depth_per_texel || ground == 0.0 ||
                        mask_value(1.0, probe.cosine).x == 0.0;
  bool is_surely_lit = span.y <= 0.0 && thin_mark_at(probe) == 0.0;
  return verdict_of(answer.x, !is_surely_dark && !is_surely_lit);
}
