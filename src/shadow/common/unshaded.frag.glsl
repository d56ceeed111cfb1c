// The mask where no caster is in the way.
#include "shadow/common/light.glsl"
#include "shadow/common/surface.glsl"
#include "shadow/common/verdict.glsl"

out vec4 mask;

void main() {
  float nearness = nearness_at(gl_FragCoord.xy);
  Surface surface = surface_at(nearness);
  vec3 to_light = to_light_from(surface.position);
  mask = mask_value(1.0, dot(surface.normal, normalize(to_light)));
  // Rounded so that it is also a verdict that is sure.
  mask = nearness > 0.0 ? verdict_of(mask.x, false) : vec4(1.0);
}
