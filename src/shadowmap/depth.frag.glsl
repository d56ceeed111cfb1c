#include "casters/fragment.glsl"

#if WRITES_DEPTH || HAS_MATERIAL
in vec2 z_and_w;
flat in vec3 texel_and_depth_per_key;
#endif

void main() {
#if WRITES_DEPTH || HAS_MATERIAL
  float w = z_and_w.y, depth = 0.5 * z_and_w.x / w + 1.0;
  float depth_per_unit = texel_and_depth_per_key.z / (w * w);
  vec2 slope = vec2(dFdx(depth), dFdy(depth)) / (texel_and_depth_per_key.xy * w * depth_per_unit);
  gl_FragDepth = clamp(depth + depth_per_unit * deviation_along_light(slope), 0.0, 1.0);
#endif
  discard_if_cut();
}
