// Answers the blocks that need no map: the sky, and those that are out of the light's reach or face
// away from it. It leaves those that a map may answer, and gives the rest no answer.
#include "shadow/common/block.glsl"

out vec4 answer;

void main() {
  vec4 shape = own_shape();
  Block block = block_of(shape);
  if (block.is_flat && block.is_reached && !block.is_dark) discard;
  answer = vec4(is_sky(shape) ? 1.0 : block.is_dark ? 0.0 : NO_ANSWER);
}
