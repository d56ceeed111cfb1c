// Answers the pixels that one cascade covers, and leaves the rest to the next.
#include "shadow/map/window.glsl"
// After the window that they read through.
#include "shadow/common/tint.glsl"
#include "shadow/map/doubt.glsl"
#include "shadow/map/evsm.glsl"
#include "shadow/map/filter.glsl"
#include "shadow/map/ground.glsl"
#include "shadow/map/penumbra.glsl"

out vec4 mask;

// As tiles.glsl has it. With no mask, a penumbra may come from anywhere.
vec2 penumbra_tile(Probe probe) {
#if HAS_DIGEST
  return texelFetch(digest, ivec2(cascade.corner + probe.place + 0.5) / TILE_TEXELS, 0).xy;
#else
  return vec2(0.0);
#endif
}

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
