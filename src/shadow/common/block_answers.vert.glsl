#include "gl/cover.glsl"
#define VERTEX
#include "scene/blocks.glsl"
#include "scene/frame.glsl"

uniform sampler2D blocks;

out vec2 uv, pixel_uv;

void main() {
  gl_Position = cover_corner();
  pixel_uv = 0.5 * gl_Position.xy + 0.5;
  uv = pixel_uv * camera.size / vec2(BLOCK_PIXELS * textureSize(blocks, 0));
}
