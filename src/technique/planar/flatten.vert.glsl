// The target's values are the light's height and w, and the camera's pixel per w; and then the
// mask's depth and the light's transparency.
#include "casters/batch.glsl"
#include "technique/planar/plane.glsl"

// The height above the plane; how much lower the light is; and that times the least height to cast.
out vec3 heights;
flat out float transparency;

void main() {
  vec4 shadow = place_vertex(), light = target_values(0);
  heights =
      vec3(shadow.z, light.x - light.y * shadow.z, 2.0 * ON_PLANE_PIXELS * light.z * shadow.w);
  transparency = target_values(1).y;
  gl_Position = vec4(shadow.xy, (2.0 * target_values(1).x - 1.0) * shadow.w, shadow.w);
}
