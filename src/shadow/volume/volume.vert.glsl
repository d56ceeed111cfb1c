#include "shadow/volume/extrude.glsl"

#if BLENDS
flat out float weight;
#endif
#if WRITES_DEPTH
out vec2 z_and_w;
flat out float setback_per_slope;
#endif
invariant gl_Position;  // Caps and sides are drawn apart, and must meet.

void main() {
  vec4 position = extruded_position();
  gl_Position = pass.clip_from_eye * position;
  gl_Position.z += 2.0 * pass.setback * gl_Position.w;
#if BLENDS
  weight = pass.sign * abs(position_and_weight.w);
#endif
#if CLIPS_AT_FLOOR && __VERSION__ >= 330
  gl_ClipDistance[0] = dot(pass.floor, position);
#endif
#if WRITES_DEPTH
  z_and_w = gl_Position.zw;
  setback_per_slope = pass.setback_per_slope;
  gl_Position.z = 0.0;
#endif
}
