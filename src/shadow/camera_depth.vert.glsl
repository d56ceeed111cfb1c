#include "shadow/common/caster.glsl"

void main() {
  gl_Position = position_in_clip(gl_VertexID);
  pass_on_cuts(gl_Position);
}
