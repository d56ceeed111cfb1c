// Answers every pixel but those that see the plane's lit side.
#include "screen/frame.glsl"
#include "shadow/common/light.glsl"
#include "shadow/planar/plane.glsl"

flat in vec4 plane;
out vec4 mask;

void main() {
  float nearness = nearness_at(gl_FragCoord.xy);
  vec4 point = unproject(nearness);
  float w = 1.0 / point.w;
  vec3 position = point.xyz * w;
  float rise = dot(plane.xyz, step_at(position, eye_from_screen[2])) * w;
  float tolerance =
      abs(rise) * (depth_error.x * nearness + depth_error.y) + ON_PLANE_PIXELS * pixel_per_w * w;
  bool is_on_plane = abs(dot(plane, vec4(position, 1.0))) <= tolerance;
  bool is_reached = light_reaches(to_light_from(position));
  if (nearness > 0.0 && is_on_plane && is_reached && rise > 0.0) discard;
  mask = vec4(nearness <= 0.0 || (is_reached && !is_on_plane));
}
