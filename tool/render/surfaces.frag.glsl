// Fills the G-buffer.
#include "render/material.glsl"
#include "render/normals.glsl"

uniform float solidity;  // 0 for the ground, which a transparent picture leaves out.

in vec3 color;

layout(location = 0) out vec4 root_color_and_bend;
layout(location = 1) out vec4 smooth_normal;
#if FACE_NORMALS
layout(location = 2) out vec4 face_normal;
#endif

const float SHARPER_MIPS = -0.75;  // A picture's samples do part of the filtering.

void main() {
  vec3 albedo = color;
#if TEXTURED
  vec3 texel = texture(base_texture, uv_and_alpha.xy, SHARPER_MIPS).rgb;
  albedo *= texel * (texel * (texel * 0.305 + 0.682) + 0.013);  // From sRGB.
#endif
  vec3 face = find_face_normal();
  discard_if_cut_out();

  root_color_and_bend = vec4(sqrt(albedo), normal_and_bend.w);
  smooth_normal = vec4(0.5 * find_smooth_normal(face) + 0.5, solidity);
#if FACE_NORMALS
  face_normal = vec4(0.5 * face + 0.5, 1.0);
#endif
}
