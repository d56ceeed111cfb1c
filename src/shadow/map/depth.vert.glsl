#include "shadow/common/caster.glsl"
#include "shadow/common/clearance.glsl"

#if WRITES_DEPTH || DEVIATES
out vec3 z_w_deviation;
#endif

void main() {
#if LINES
  // A triangle's edges end at its corners 0 and 1, 1 and 2, and 2 and 0.
  gl_Position = position_in_clip(gl_VertexID / 6 * 3 + (gl_VertexID % 6 + 1) / 2 % 3);
#else
  gl_Position = position_in_clip(gl_VertexID);
#endif
  pass_on_cuts(gl_Position);
  float clearance = clearance_of(gl_Position, cutoff_deviation_rounding.z);
#if WRITES_DEPTH || DEVIATES
  // Nothing is clipped for its depth, as with GL_DEPTH_CLAMP, and the near plane is free for this.
  z_w_deviation = vec3(gl_Position.zw, cutoff_deviation_rounding.y);
  gl_Position.z = clearance - gl_Position.w;
#endif
#if IS_LAMP && __VERSION__ >= 330
  gl_ClipDistance[0] = clearance;
#endif
}
