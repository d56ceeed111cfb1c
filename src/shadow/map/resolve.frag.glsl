// Answers the pixels that one cascade covers, and leaves the rest to the next.
#include "shadow/map/filter.glsl"

out vec4 mask;

void main() {
  float nearness = nearness_at(ivec2(gl_FragCoord.xy));
  vec4 point = unproject(nearness);
  vec4 in_map = cascade.map_from_eye * vec4(point.xyz / point.w, 1.0);
  if (nearness <= 0.0 || !cascade_covers(in_map)) discard;

  Surface surface = surface_at(nearness);
  Probe probe = probe_for(surface, in_map);
#if HARD
  float visible = filter_bilinear(probe);
#else
  float visible = filter_to_width(probe);
#endif
  mask = mask_value(light_reaches(to_light_from(surface.position)) ? visible : 0.0, probe.cosine);
}
