#include "casters/fragment.glsl"

in vec3 heights;
flat in float transparency;
out vec4 mask;

// What is behind the plane casts nothing, and what is beyond the light would cast an anti-shadow.
// The receiver itself must not cast, so a level triangle needs some height; one that rises from the
// plane needs none.
void main() {
  const float LEVEL_PIXELS = 50.0;
  float least = max(heights.z / heights.y - LEVEL_PIXELS * fwidth(heights.x), 0.0) +
                deviation_along_light(vec2(0.0));
  if (heights.y <= 0.0 || heights.x <= least) discard;
  discard_if_cut();
  mask = vec4(transparency);
}
