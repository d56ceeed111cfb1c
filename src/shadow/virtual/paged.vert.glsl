#define VERTEX
#include "gl/cover.glsl"
#include "screen/pane_cover.glsl"
#include "shadow/common/light.glsl"
#include "shadow/virtual/handed_on.glsl"

uniform sampler2D report;

void main() {
  hand_on_camera();
  hand_on_light();
#if !CUBE
  only_face = read_face(0);
#endif
  float bias = texelFetch(report, ivec2(0), 0).x;
  texel_pixels_bias_levels_pool =
      vec4(pass.texel_pixels, bias < float(LAST_BIAS) ? bias / float(STEPS_PER_LEVEL) : 99.0,
           pass.levels, 1.0 / float(pass.pool_side * PAGE_TEXELS));
#if BY_BLOCKS
  gl_Position = cover_corner();
#else
  gl_Position = rectangle_corner(open_run());
#endif
}
