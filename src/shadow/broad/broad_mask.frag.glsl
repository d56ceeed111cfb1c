// A mask from the lookup, whose table has this one light.
#include "shadow/broad/lookup.part.glsl"
#include "shadow/common/light.glsl"
#include "shadow/common/surface.glsl"
#include "shadow/common/tint.glsl"

out vec4 mask;

void main() {
  float nearness = nearness_at(gl_FragCoord.xy);
  Surface surface = surface_at(nearness);
#if SHOWS
  int number = gn_first_holding(gn_read(0, 2), surface.position);
  mask = tint(nearness > 0.0 ? numbered_tint(number) : NO_TINT);
#else
  vec3 above = surface.position + surface.normal * surface.error;
  mask = vec4(nearness > 0.0 ? gn_shadow_and_reach(0, above, surface.normal).x : 1.0);
#endif
}
