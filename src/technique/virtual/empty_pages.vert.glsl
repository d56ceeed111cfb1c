// Two triangles at the far end of each page in the list.
#include "gpu/array.glsl"
#include "technique/virtual/block.glsl"

uniform usampler2D list;

void main() {
  int corner = gl_VertexID % 6, code = corner < 3 ? corner : corner - 2;
  uint page = array_texel(list, 2 * (gl_VertexID / 6)).x;
  gl_Position = vec4(to_pool(page, 2.0 * vec2(code & 1, code >> 1) - 1.0, 1.0), 1.0, 1.0);
}
