#include "screen/frame.glsl"

void main() {
  if (nearness_at(gl_FragCoord.xy) <= 0.0) discard;
}
