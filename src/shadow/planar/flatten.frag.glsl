#include "shadow/common/cut_out.glsl"

in vec3 heights;
out vec4 mask;

// What is behind the plane casts nothing, and what is beyond the light would cast an anti-shadow.
void main() {
  if (heights.y <= 0.0 || heights.x * heights.y <= heights.z) discard;
  discard_if_cut_out();
  mask = vec4(0.0);
}
