#define VERTEX
#include "screen/blocks.glsl"
#include "screen/pane_cover.glsl"

uniform sampler2D blocks;

out vec2 uv;

void main() {
  gl_Position = rectangle_corner(unsettled_run());
  uv = (0.5 * gl_Position.xy + 0.5) * camera.size / vec2(BLOCK_PIXELS * textureSize(blocks, 0));
}
