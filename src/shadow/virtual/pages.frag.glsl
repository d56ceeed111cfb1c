// A page holds distances behind its level's front, which floats keep finely however deep the scene.
#include "shadow/common/cut_out.glsl"
#include "shadow/common/deviation.glsl"
#include "shadow/virtual/levels.glsl"

in float behind_front;
#if DEVIATES
in vec2 deviation_and_texel;
#endif

void main() {
  float behind = behind_front;
#if DEVIATES
  behind += deviation_along_light(deviation_and_texel.x,
                                  vec2(dFdx(behind), dFdy(behind)) / deviation_and_texel.y);
#endif
  gl_FragDepth = clamp(behind * DEPTH_PER_UNIT, 0.0, 1.0);
  discard_if_cut();
}
