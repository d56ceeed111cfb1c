#define VERTEX
#include "gl/cover.glsl"
#include "screen/frame.glsl"

layout(std140) uniform Pass {
  vec4 lowest;  // A plane in screen space, which is positive above the lowest surface expected.
  vec2 uv_per_block;  // In the grid of cells.
} pass;

flat out vec4 lowest;
flat out vec2 uv_per_block;

void main() {
  hand_on_camera();
  gl_Position = cover_corner();
  uv_per_block = pass.uv_per_block;
  lowest = pass.lowest;
}
