uniform mat4 unprojection;

out vec2 uv;
flat out mat4 eye_from_screen;  // Software rasterisers read this faster than a uniform.

void main() {
  uv = vec2(gl_VertexID == 1 ? 2.0 : 0.0, gl_VertexID == 2 ? 2.0 : 0.0);
  eye_from_screen = unprojection;
  gl_Position = vec4(2.0 * uv - 1.0, 0.0, 1.0);
}
