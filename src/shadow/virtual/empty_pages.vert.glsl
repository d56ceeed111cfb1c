// Two triangles at the far end of each page in the list.
#include "shadow/virtual/in_pool.glsl"

void main() {
  int corner = gl_VertexID % 6, code = corner < 3 ? corner : corner - 2;
  uint page = texelFetch(cluster_list, place_of(gl_VertexID / 6), 0).x;
  gl_Position = vec4(to_pool(page, 2.0 * vec2(code & 1, code >> 1) - 1.0, 1.0), 1.0, 1.0);
}
