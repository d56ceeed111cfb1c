#include "gl/cover.glsl"

out vec2 uv;

// At a nearness of 0, so that GL_LESS leaves the sky out.
void main() {
  gl_Position = vec4(cover_corner().xy, -1.0, 1.0);
  uv = 0.5 * gl_Position.xy + 0.5;
}
