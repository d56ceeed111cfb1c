// The vertex inputs of caster_pass.h.
layout(location = 2) in mat4 clip_from_mesh;
layout(location = 6) in vec4 cutoff_deviation_rounding;  // And then the small mesh's place.

#if PULLED
#include "shadow/common/pooled.glsl"
uniform highp usampler2D small_meshes;
const int TEXELS_PER_PLACE = 12;
#else
layout(location = 0) in vec3 position;
#endif

// `corner` counts through the triangles of a batch of small meshes.
vec4 position_in_clip(int corner) {
#if PULLED
  int index = TEXELS_PER_PLACE * int(cutoff_deviation_rounding.w) + corner;
  vec3 position = uintBitsToFloat(texelFetch(small_meshes, place_of(index), 0).xyz);
#endif
  return clip_from_mesh * vec4(position, 1.0);
}

#if CUT_OUT
layout(location = 1) in vec3 uv_and_alpha;
out vec4 uv_alpha_cutoff;
#endif

#if SECTIONED
#include "shadow/common/sections.glsl"
out vec3 section_heights[2];
#endif

// For cut_out.glsl.
void pass_on_cuts(vec4 in_clip) {
#if CUT_OUT
  uv_alpha_cutoff = vec4(uv_and_alpha, cutoff_deviation_rounding.x);
#endif
#if SECTIONED
  for (int i = 0; i < 2; i++) section_heights[i] = in_clip * sections.planes[i];
#endif
}
