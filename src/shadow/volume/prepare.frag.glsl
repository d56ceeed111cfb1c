// Starts the mask, and copies the camera's depth as nearness for the volumes to be tested against.
#include "shadow/common/light.glsl"
#include "shadow/common/surface.glsl"

out vec4 mask;

// A surface can be lifted only towards the camera, which takes a long way where it is seen edge on.
const float MIN_VIEW_COSINE = 0.25;

void main() {
  float nearness = nearness_at(gl_FragCoord.xy);
  Surface surface = surface_at(nearness);
  vec3 to_light = to_light_from(surface.position);
  float reached = float(light_reaches(to_light));
  float nudge = depth_error.x * nearness + depth_error.y;
#if HARD
  mask = vec4(reached);
#else
  float cosine = dot(surface.normal, normalize(to_light));
  mask = mask_value(reached, cosine);
  vec3 nearer = step_at(surface.position, eye_from_screen[2]) * surface.pixel / pixel_per_w;
  float rise = max(dot(surface.normal, nearer), MIN_VIEW_COSINE * length(nearer));
  nudge += grazing_lift(cosine) * LIFT_PIXELS * surface.pixel / rise;
#endif
  if (nearness <= 0.0) mask = vec4(1.0);
  gl_FragDepth = nearness > 0.0 ? min(nearness + nudge, 1.0) : 0.0;
}
