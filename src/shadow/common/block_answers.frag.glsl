// Hands each block's answer to its pixels.
#include "scene/blocks.glsl"

uniform sampler2D blocks, earlier_masks;

in vec2 uv, pixel_uv;
out vec4 mask;

void main() {
  mask = vec4(textureLod(blocks, uv, 0.0).r);
  if (abs(mask.r - NO_ANSWER) < 0.25) discard;
#if RECALLS
  if (abs(mask.r - RECALLED) < 0.1) mask = textureLod(earlier_masks, pixel_uv, 0.0);
#endif
}
