// Two triangles for each rectangle, at a depth of 1 or of 0.
layout(location = 0) in uvec4 rectangle;

void main() {
  vec4 corners = uintBitsToFloat(rectangle);
  int corner = gl_VertexID < 3 ? gl_VertexID : gl_VertexID - 2;
  gl_Position = vec4(mix(corners.xy, corners.zw, bvec2(corner & 1, corner >> 1)), 1.0, 1.0);
#if AT_ZERO
  gl_Position.z = -1.0;
#endif
}
