// Reduces a pane's blocks' answers to its state.
#include "gl/gather.glsl"
#include "screen/blocks.glsl"
#include "screen/panes.glsl"

uniform sampler2D answers;

out vec4 state;

void main() {
  ivec2 blocks = textureSize(answers, 0), side = pane_pixels(BLOCK_PIXELS * blocks) / BLOCK_PIXELS;
  vec2 uv_per_block = 1.0 / vec2(blocks), first = floor(gl_FragCoord.xy) * vec2(side) + 0.5;
  vec4 darkest = vec4(1.0), least_sure = vec4(1.0);
  for (int y = 0; y < side.y; y += 2) {
    for (int x = 0; x < side.x; x += 2) {
      vec4 four = gather_four(answers, (first + vec2(x, y)) * uv_per_block, uv_per_block);
      darkest = min(darkest, four);
      least_sure = min(least_sure, abs(four - NO_ANSWER));
    }
  }
  state = vec4(any(lessThan(least_sure, vec4(0.25))) ? PANE_OPEN : PANE_ANSWERED);
#if IS_LIT
  if (darkest == vec4(1.0)) state = vec4(PANE_SETTLED);
#endif
}
