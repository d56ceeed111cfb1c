#include "gpu/cover.glsl"

out vec2 uv;

void main() {
  gl_Position = cover_corner(0.0);
  uv = 0.5 * gl_Position.xy + 0.5;
}
