// Answers the pixels, or the whole blocks of them, that one cascade covers, and leaves the rest to the next.
#include "shadow/map/window.glsl"
// After the window that they read through.
#include "shadow/common/tint.glsl"
#include "shadow/map/doubt.glsl"
#include "shadow/map/evsm.glsl"
#include "shadow/map/ground.glsl"
#include "shadow/map/nearest.glsl"
#include "shadow/map/penumbra.glsl"
#include "shadow/map/sweep.glsl"

out vec4 mask;

// As tiles.glsl has it. With no mask, a penumbra may come from anywhere.
vec2 penumbra_tile(Probe probe) {
#if HAS_DIGEST
  return texelFetch(digest, ivec2(cascade.corner + probe.place + 0.5) / TILE_TEXELS, 0).xy;
#else
  return vec2(0.0);
#endif
}

#if BY_BLOCKS
// Taps that are further apart than this could miss a tile of the penumbra mask.
bool may_have_penumbra(Sweep sweep) {
  vec2 reach = abs(sweep.ring_across.xy) + abs(sweep.ring_up.xy);
  bool may = max(reach.x, reach.y) > float(TILE_TEXELS) || sweep.probe.depth > penumbra_tile(sweep.probe).x;
  FOR_4(may = may || corner_of(sweep, i).depth > penumbra_tile(corner_of(sweep, i)).x)
  return may;
}

bool has_thin_mark(Sweep sweep) {
  float marks = 0.0;
  FOR_16(marks += thin_mark_at(pixel_of(sweep, i)))
  return marks > 0.0;
}

vec2 covers_and_ground(Probe probe) {
  return vec2(cascade_covers(vec4(probe.place + 0.5, probe.depth, 1.0)), test_ground(probe));
}

void main() {
  Block block = block_of(own_shape());
  vec4 in_map = to_map(vec4(block.surface.position, 1.0));
  Sweep sweep = sweep_for(block, in_map);
  vec2 covered_and_lit = vec2(0.0);
  FOR_4(covered_and_lit += covers_and_ground(corner_of(sweep, i)))
  if (covered_and_lit.x < 4.0 || !(in_map.w > 0.0)) discard;

  float answer = sweep_answer(sweep);
#if DOUBTS
  if (has_thin_mark(sweep) && answer == 1.0) answer = NO_ANSWER;
#elif SOFT
  if (may_have_penumbra(sweep)) answer = NO_ANSWER;
#endif
  if (covered_and_lit.y < 4.0 && answer > 0.0) answer = covered_and_lit.y > 0.0 ? NO_ANSWER : 0.0;
  mask = vec4(answer);
}
#else
void main() {
  float nearness = nearness_at(gl_FragCoord.xy);
  Surface surface = surface_at(nearness);
  vec4 in_map = to_map(vec4(surface.position, 1.0));
  if (nearness <= 0.0 || !cascade_covers(in_map)) discard;

  Probe probe = probe_for(surface, in_map);
#if SKIPS_PENUMBRAS
  if (probe.depth > penumbra_tile(probe).x && mask_value(1.0, probe.cosine).x > 0.0) discard;
#endif
#if SHOWS
  mask = tint(cascade.hue);
#elif DOUBTS
  mask = judge(probe);
#elif SKIPS_PENUMBRAS
  mask = vec4(mask_value(filter_bilinear(probe), probe.cosine).x, 0.0, 0.0, 0.0);
#elif SOFT
  mask = rough_penumbra(probe, surface, Source(cascade.light_size, cascade.reach,
                                               min(probe.depth, 1.0) - penumbra_tile(probe).y));
#elif HAS_DIGEST
  mask = mask_value(filter_moments(probe), probe.cosine);
#else
  mask = mask_value(filter_edge(probe, cascade.filter_pixels) * test_ground(probe), probe.cosine);
#endif
}
#endif
