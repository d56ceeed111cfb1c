// Tests a flat block against a map: each pixel's nearest texel, and a ring as far out as any pixel's
// filter could find an edge. If they all agree, so would the pixels' own tests.
#include "shadow/common/block.glsl"
#include "shadow/map/probe.glsl"

struct Sweep {
  Probe probe;
  vec3 across, up;  // In map space, for a pixel.
  vec3 ring_across, ring_up;
};

Probe moved(Probe probe, vec3 offset) {
  probe.place += offset.xy;
  probe.depth += offset.z;
  return probe;
}

vec3 step_in_map(vec4 in_map, vec3 step) {
  vec4 moving = to_map(vec4(step, 0.0));
  return (moving.xyz - in_map.xyz * (moving.w / in_map.w)) / in_map.w;
}

// To the ring, through the side of the block that `along` runs along.
vec3 to_ring(Probe probe, vec3 outwards, vec3 along) {
  const float TEXELS = 1.0;
#if HARD
  const float PIXELS = 0.0;
#else
  const float PIXELS = 0.5;
#endif
  vec2 push = vec2(along.y, -along.x) * (TEXELS * inversesqrt(max(dot(along.xy, along.xy), 1e-20)));
  if (dot(push, outwards.xy) < 0.0) push = -push;
  return outwards * (BLOCK_REACH + PIXELS) + vec3(push, dot(push, probe.slope));
}

Sweep sweep_for(Block block, vec4 in_map) {
  Probe probe = probe_for(block.surface, in_map);
  vec3 across = step_in_map(in_map, block.across), up = step_in_map(in_map, block.up);
  return Sweep(probe, across, up, to_ring(probe, across, up), to_ring(probe, up, across));
}

Probe corner_of(Sweep sweep, int i) {
  return moved(sweep.probe, (i % 2 == 0 ? -sweep.ring_across : sweep.ring_across) +
                                (i < 2 ? -sweep.ring_up : sweep.ring_up));
}

Probe pixel_of(Sweep sweep, int i) {
  vec2 offset = vec2(i % BLOCK_PIXELS, i / BLOCK_PIXELS) - BLOCK_REACH;
  return moved(sweep.probe, sweep.across * offset.x + sweep.up * offset.y);
}

vec2 add_gap(vec2 span, Probe probe) { return join_spans(span, vec2(gap_at(probe, floor(probe.place + 0.5)))); }

// Near the terminator each facet needs a test of its own.
float sweep_answer(Sweep sweep) {
  const float LIT_COSINE = 0.1;
  vec2 gaps = vec2(1e30, -1e30);
  FOR_4(gaps = add_gap(gaps, corner_of(sweep, i)))
  FOR_16(gaps = add_gap(gaps, pixel_of(sweep, i)))
  if (gaps.x > SURE_TEXELS * sweep.probe.depth_per_texel) return 0.0;
  return gaps.y <= 0.0 && sweep.probe.cosine > LIT_COSINE ? 1.0 : NO_ANSWER;
}
