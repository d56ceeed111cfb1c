// Reduces a tile of blocks to the two spans of geometry/receivers.h.
#include "screen/blocks.glsl"

layout(std140) uniform Pass {
  ivec2 last_block;
  int blocks_per_tile;
} pass;

uniform sampler2D blocks;

out vec4 spans;

void main() {
  int side = pass.blocks_per_tile;
  ivec2 first = ivec2(gl_FragCoord.xy) * side, last = min(first + side - 1, pass.last_block);
  vec2 whole = NO_SPAN;
  for (int y = first.y; y <= last.y; y++) {
    for (int x = first.x; x <= last.x; x++) {
      vec4 part = spans_of(texelFetch(blocks, ivec2(x, y), 0));
      whole = join_spans(whole, join_spans(part.xy, part.zw));
    }
  }
  spans = vec4(NO_SPAN, NO_SPAN);
  for (int y = first.y; y <= last.y; y++) {
    for (int x = first.x; x <= last.x; x++) {
      vec4 part = spans_of(texelFetch(blocks, ivec2(x, y), 0));
      spans = add_to_its_half(add_to_its_half(spans, part.xy, whole), part.zw, whole);
    }
  }
}
