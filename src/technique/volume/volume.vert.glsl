#include "technique/volume/extrude.glsl"

#if BLENDS
flat out float weight;
#endif
#if WRITES_DEPTH
out vec2 z_and_w;
flat out float setback_per_slope;
#endif
invariant gl_Position;  // Caps and sides are drawn apart, and must meet.

#if IS_Z_FAIL
const bool Z_FAILS = true;
#else
const bool Z_FAILS = false;
#endif

void main() {
  gl_Position = pass.clip_from_eye * extruded_position();
  gl_Position.z += pass.setback * gl_Position.w + pass.setback_per_depth * gl_Position.z;
#if BLENDS
  weight = (Z_FAILS ? -1.0 : 1.0) * abs(own_weight());
#endif
#if WRITES_DEPTH
  z_and_w = gl_Position.zw;
  setback_per_slope = pass.setback_per_slope;
  gl_Position.z = Z_FAILS ? 0.0 : 2.0 * gl_Position.z - gl_Position.w;
#endif
}
