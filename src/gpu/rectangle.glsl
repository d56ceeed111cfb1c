// Two triangles for each instance's rectangle.
layout(location = 0) in uvec4 rectangle;

vec2 rectangle_corner() {
  vec4 corners = uintBitsToFloat(rectangle);
  int corner = gl_VertexID < 3 ? gl_VertexID : gl_VertexID - 2;
  return mix(corners.xy, corners.zw, bvec2(corner & 1, corner >> 1));
}
