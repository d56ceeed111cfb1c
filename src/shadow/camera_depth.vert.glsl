#include "shadow/common/caster.glsl"

void main() {
  gl_Position = clip_from_mesh * vec4(position, 1.0);
  pass_on_cuts(gl_Position);
}
