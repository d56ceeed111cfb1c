#define VERTEX
#include "gl/cover.glsl"
#include "scene/frame.glsl"

layout(std140) uniform Pass {
  vec4 lowest;  // A plane in screen space, which is positive above the lowest surface expected.
} pass;

out vec2 uv;
flat out vec4 lowest;

void main() {
  hand_on_camera();
  gl_Position = cover_corner();
  uv = 0.5 * gl_Position.xy + 0.5;
  lowest = pass.lowest;
}
