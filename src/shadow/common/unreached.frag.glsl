// Answers the sky and what lies outside the cone or the range, and leaves the rest.
#include "screen/frame.glsl"
#include "shadow/common/light.glsl"

out vec4 mask;

void main() {
  float nearness = nearness_at(gl_FragCoord.xy);
  vec4 point = unproject(nearness);
  if (nearness > 0.0 && light_reaches(to_light_from(point.xyz / point.w))) discard;
  mask = vec4(nearness <= 0.0);
}
