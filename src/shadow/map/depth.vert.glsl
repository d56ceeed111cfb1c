#include "shadow/common/caster.glsl"

#if WRITES_DEPTH || DEVIATES
out vec3 z_w_deviation;
#endif

// A lamp that is set in a surface is on either side of it, as rounding has it. What is within this
// many roundings of the lamp is clipped away, so that it shines out whichever side it is on.
const float CLEAR_ROUNDINGS = 100.0;

void main() {
  gl_Position = clip_from_mesh * vec4(position, 1.0);
  pass_on_cuts(gl_Position);
#if IS_LAMP
  float clearance = gl_Position.w - CLEAR_ROUNDINGS * cutoff_deviation_rounding.z;
#else
  float clearance = 0.5;
#endif
#if WRITES_DEPTH || DEVIATES
  // Nothing is clipped for its depth, as with GL_DEPTH_CLAMP, and the near plane is free for this.
  z_w_deviation = vec3(gl_Position.zw, cutoff_deviation_rounding.y);
  gl_Position.z = clearance - gl_Position.w;
#endif
#if IS_LAMP && __VERSION__ >= 330
  gl_ClipDistance[0] = clearance;
#endif
}
