#include "shadow/common/cut_out.glsl"
#include "shadow/common/deviation.glsl"

#if WRITES_DEPTH || DEVIATES
in vec3 z_w_deviation;
#endif

#if DEVIATES
#define BLOCK_ONLY
#include "shadow/map/cascade.glsl"

float deviation_in_depth(float depth) {
  float w = z_w_deviation.y;
  float depth_per_unit = cascade.depth_per_key / (w * w);
  vec2 slope = vec2(dFdx(depth), dFdy(depth)) / (cascade.texel * w * depth_per_unit);
  return depth_per_unit * deviation_along_light(z_w_deviation.z, slope);
}
#else
float deviation_in_depth(float depth) { return 0.0; }
#endif

void main() {
#if WRITES_DEPTH || DEVIATES
  float depth = 0.5 * z_w_deviation.x / z_w_deviation.y + 0.5;
  gl_FragDepth = clamp(depth + deviation_in_depth(depth), 0.0, 1.0);
#endif
  discard_if_cut();
}
