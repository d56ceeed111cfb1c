// The mask where no caster is in the way.
#include "shadow/common/light.glsl"
#include "shadow/common/surface.glsl"

out vec4 mask;

void main() {
  float nearness = nearness_at(gl_FragCoord.xy);
  Surface surface = surface_at(nearness);
  vec3 to_light = to_light_from(surface.position);
  mask = mask_value(1.0, dot(surface.normal, normalize(to_light)));
  if (nearness <= 0.0) mask = vec4(1.0);
}
