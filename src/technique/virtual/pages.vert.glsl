// One corner of one listed group, in its page. A short group's spare corners all take its first.
#define IS_VERTEX_STAGE
#define VARYING out
#include "casters/instances.glsl"
#include "casters/material.glsl"
#include "shadowmap/clearance.glsl"
#include "technique/virtual/block.glsl"

uniform usampler2D list;

out vec2 behind_front_and_texel;
flat out int own_page;

// Clipping rounds in proportion to a triangle's size, so it leaves a margin, which the fragments
// discard.
const float CLIP_WIDTHS = 1.06;

void main() {
  uvec4 group = array_texel(list, first_listed_group() + gl_VertexID / (3 * GROUP_TRIANGLES));
  int corner = gl_VertexID % (3 * GROUP_TRIANGLES);
  if (corner >= 3 * int(group.w)) corner = 0;
  uint vertex = gn_heap_texel(int(group.z) + corner / 3)[corner % 3];
  uvec4 page = array_texel(list, 2 * int(group.x)), mesh = gn_instance_texel(int(group.y));
  vec4 to_page = uintBitsToFloat(array_texel(list, 2 * int(group.x) + 1));
  vec3 position = vec4(heap_vector(vertex), 1.0) * gn_read_rows(int(group.y) + 4) - pass.eye;
  vec4 in_face = gn_read_face(0, int(page.y)).from_eye * vec4(position, 1.0);
  vec2 in_page = in_face.xy * to_page.x + to_page.yz * in_face.w;
  float rounding = uintBitsToFloat(mesh.w), w = in_face.w;

  pass_on_material(int(mesh.z), vertex);
  behind_front_and_texel =
      vec2(in_face.z + to_page.w + rounding, 2.0 * w / (to_page.x * float(GN_PAGE_TEXELS)));
  float clearance = clearance_of(w, rounding * gn_read(GN_AT_POINT).w);
  gl_Position = vec4(to_pool(page.x, in_page, w), 0.5 * clearance - w, w);
  own_page = int(page.x);
  gl_ClipDistance[0] = CLIP_WIDTHS * w + in_page.x;
  gl_ClipDistance[1] = CLIP_WIDTHS * w - in_page.x;
  gl_ClipDistance[2] = CLIP_WIDTHS * w + in_page.y;
  gl_ClipDistance[3] = CLIP_WIDTHS * w - in_page.y;
  gl_ClipDistance[4] = int(gn_read(GN_AT_KIND).x) == GN_SOFT ? behind_front_and_texel.x : 1.0;
}
