// Answers the blocks that need no map: the sky, and those that are out of the light's reach or face
// away from it. It leaves those that a map may answer, and gives the rest no answer.
#include "screen/panes.glsl"
#include "shadow/common/block.glsl"

uniform sampler2D pane_states;

out vec4 answer;

// To answer 1 leaves such a pane as it is.
bool is_in_recalled_pane() {
#if RECALLS
  vec2 pixels = vec2(PANE_GRID * pane_pixels(ivec2(camera.size)));
  return textureLod(pane_states, gl_FragCoord.xy * float(BLOCK_PIXELS) / pixels, 0.0).r == PANE_SETTLED;
#else
  return false;
#endif
}

void main() {
  vec4 shape = own_shape();
  Block block = block_of(shape);
  bool is_lit = is_sky(shape) || is_in_recalled_pane();
  if (block.is_flat && block.is_reached && !block.is_dark && !is_lit) discard;
  answer = vec4(is_lit ? 1.0 : block.is_dark ? 0.0 : NO_ANSWER);
}
