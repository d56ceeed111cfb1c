// Answers the pixels that one cascade covers, and leaves the rest to the next.
#include "shadow/map/doubt.glsl"
#include "shadow/map/filter.glsl"
#include "shadow/map/penumbra.glsl"

out vec4 mask;

void main() {
  float nearness = nearness_at(gl_FragCoord.xy);
  Surface surface = surface_at(nearness);
  vec4 in_map = to_map(vec4(surface.position, 1.0));
  if (nearness <= 0.0 || !cascade_covers(in_map)) discard;

  Probe probe = probe_for(surface, in_map);
#if DOUBTS
  mask = judge(probe);
#elif SOFT
  vec2 rough = filter_penumbra(probe, surface);
  mask = vec4(mask_value(rough.x, probe.cosine).x, rough.y, 0.0, 0.0);
#elif HARD
  mask = mask_value(filter_bilinear(probe) * test_ground(probe), probe.cosine);
#else
  mask = mask_value(filter_to_width(probe) * test_ground(probe), probe.cosine);
#endif
}
