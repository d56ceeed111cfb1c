#include "shadow/common/caster.glsl"

#if WRITES_DEPTH || DEVIATES
out vec3 z_w_deviation;
#endif

void main() {
  gl_Position = clip_from_mesh * vec4(position, 1.0);
  pass_on_cut_out();
#if WRITES_DEPTH || DEVIATES
  // Nothing is clipped for its depth, as with GL_DEPTH_CLAMP.
  z_w_deviation = vec3(gl_Position.zw, cutoff_and_deviation.y);
  gl_Position.z = 0.0;
#endif
}
