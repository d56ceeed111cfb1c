// One triangle that covers the viewport, from no vertex data.
vec4 cover_corner(float depth) {
  return vec4(4.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0, 2.0 * depth - 1.0, 1.0);
}
