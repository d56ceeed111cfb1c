#include "shadow/common/cut_out.glsl"

#if WRITES_DEPTH || DEVIATES
in vec3 z_w_deviation;
#endif

#if DEVIATES
#define BLOCK_ONLY
#include "shadow/map/cascade.glsl"

const float MAX_SLOPE = 10.0;

// The change in depth that moves the triangle back along its normal by its mesh's deviation.
float deviation_in_depth(float depth) {
  float w = z_w_deviation.y;
  float depth_per_unit = cascade.depth_per_key / (w * w);
  vec2 slope = vec2(dFdx(depth), dFdy(depth)) / (cascade.texel * w * depth_per_unit);
  return z_w_deviation.z * depth_per_unit * min(sqrt(1.0 + dot(slope, slope)), MAX_SLOPE);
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
