#define VERTEX
#include "gl/cover.glsl"
#include "gl/unroll.glsl"
#include "screen/frame.glsl"
#include "shadow/common/light.glsl"

layout(std140) uniform Pass {
  vec4 lows[4], highs[4];  // Boxes in eye space, with a w of 0 if they are unused.
} changes;

flat out vec4 lows[4];
flat out vec3 highs[4];

void main() {
  hand_on_camera();
  hand_on_light();
  FOR_4(lows[i] = changes.lows[i])
  FOR_4(highs[i] = changes.highs[i].xyz)
  gl_Position = cover_corner();
}
