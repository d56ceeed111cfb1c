#include "gl/cover.glsl"

out vec2 uv;

void main() {
  gl_Position = cover_corner();
  uv = 0.5 * gl_Position.xy + 0.5;
}
