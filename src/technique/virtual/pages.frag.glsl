// A page holds distances behind its level's front, which floats keep finely however deep the scene.
#include "casters/fragment.glsl"
#include "technique/virtual/block.glsl"

in vec2 behind_front_and_texel;
flat in int own_page;

void main() {
  float behind = behind_front_and_texel.x;
  behind += deviation_along_light(vec2(dFdx(behind), dFdy(behind)) / behind_front_and_texel.y);
  gl_FragDepth = clamp(behind * GN_DEPTH_PER_UNIT, 0.0, 1.0);
  ivec2 page = ivec2(gl_FragCoord.xy) / GN_PAGE_TEXELS;
  if (page.y * pass.pool_side + page.x != own_page) discard;
  discard_if_cut();
}
