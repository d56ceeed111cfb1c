// The share of the light that even a full shadow lets through.
#include "shadow/common/light.glsl"
#include "shadow/common/surface.glsl"

out vec4 through;

void main() {
  float nearness = nearness_at(gl_FragCoord.xy);
  Surface surface = surface_at(nearness);
  vec3 to_light = to_light_from(surface.position);
  if (nearness <= 0.0 || !light_reaches(to_light)) discard;
  through = light.transparency * mask_value(1.0, dot(surface.normal, normalize(to_light)));
}
