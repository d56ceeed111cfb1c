// Hands each block's answer to its pixels.
#include "screen/blocks.glsl"

uniform sampler2D blocks;

in vec2 uv;
out vec4 mask;

void main() {
  mask = vec4(textureLod(blocks, uv, 0.0).r);
  if (abs(mask.r - NO_ANSWER) < 0.25) discard;
}
