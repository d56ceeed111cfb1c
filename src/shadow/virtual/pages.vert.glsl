// One corner of one listed cluster, in its page.
#include "shadow/common/clearance.glsl"
#include "shadow/virtual/in_pool.glsl"

uniform usampler2D meshes;
uniform sampler2D pair_list;

out float behind_front;
#if CUT_OUT
out vec4 uv_alpha_cutoff;
#endif
#if DEVIATES
out vec2 deviation_and_texel;
#endif

vec3 mesh_texel(int index) { return uintBitsToFloat(texelFetch(meshes, place_of(index), 0).xyz); }
vec4 pair_texel(int index) { return texelFetch(pair_list, place_of(index), 0); }

void main() {
  ivec2 cluster = ivec2(texelFetch(cluster_list, place_of(gl_VertexID / CLUSTER_CORNERS), 0).xy);
  int pair = cluster.x * PAIR_TEXELS, corner = cluster.y + gl_VertexID % CLUSTER_CORNERS * (1 + CUT_OUT);
  vec4 in_page = mat4(pair_texel(pair), pair_texel(pair + 1), pair_texel(pair + 2), pair_texel(pair + 3)) *
                 vec4(mesh_texel(corner), 1.0);
  vec4 rest = pair_texel(pair + 4);
  uint place_and_cutoff = floatBitsToUint(rest.x);
  behind_front = in_page.z;
#if CUT_OUT
  uv_alpha_cutoff = vec4(mesh_texel(corner + 1), float(place_and_cutoff >> 14 & 0xFFFFu) / 65535.0);
#endif
#if DEVIATES
  deviation_and_texel = vec2(rest.y, rest.w * in_page.w);
#endif
  gl_Position = vec4(to_pool(place_and_cutoff & 0x3FFFu, in_page.xy, in_page.w),
                     clearance_of(in_page, rest.z) - in_page.w, in_page.w);
  gl_ClipDistance[0] = in_page.w + in_page.x;
  gl_ClipDistance[1] = in_page.w - in_page.x;
  gl_ClipDistance[2] = in_page.w + in_page.y;
  gl_ClipDistance[3] = in_page.w - in_page.y;
}
