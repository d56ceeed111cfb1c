// Starts the mask with the map's answers, and marks the sure ones as done.
#include "shadow/common/verdict.glsl"

uniform sampler2D verdicts;

in vec2 uv;
out vec4 color;

void main() {
  float verdict = textureLod(verdicts, uv, 0.0).r;
  color = vec4(answer_of(verdict));
  gl_FragDepth = float(is_in_doubt(verdict));
}
