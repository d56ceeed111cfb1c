#define VERTEX
#include "screen/frame.glsl"
#include "shadow/common/caster.glsl"
#include "shadow/planar/plane.glsl"

// The height above the plane; how much lower the light is; and that times the least height to cast.
out vec3 heights;

void main() {
  vec4 shadow = position_in_clip(gl_VertexID);
  pass_on_cuts(shadow);
  heights =
      vec3(shadow.z - cutoff_deviation_rounding.y, pass.light_height - pass.light_w * shadow.z,
           2.0 * ON_PLANE_PIXELS * camera.pixel_per_w * shadow.w);
  gl_Position = vec4(shadow.xy, 0.0, shadow.w);
}
