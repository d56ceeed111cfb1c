// Shows the pixels that rays will answer.
#include "shadow/common/verdict.glsl"

uniform sampler2D verdicts;

in vec2 uv;
out vec4 color;

void main() {
  if (!is_in_doubt(textureLod(verdicts, uv, 0.0).r)) discard;
  color = vec4(1.0, 0.0, 0.6, 1.0);
}
