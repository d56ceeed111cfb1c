// Keeps only the blocks of pixels that are further or lower than the guess in geometry/volume_bounds.h.
#include "gl/gather.glsl"
#include "screen/blocks.glsl"
#include "screen/frame.glsl"

uniform sampler2D farthest;

flat in vec4 lowest;
flat in vec2 uv_per_block;

bool has_surprise(vec2 first, float least) {
  first = min(first, max(camera.size - 1.5, 0.5));
  vec4 nearness = gather_four(depth_buffer, first * uv_per_pixel, uv_per_pixel) * nearness_from_depth.x +
                  nearness_from_depth.y;
  vec4 heights = dot(lowest.xy, first) + vec4(0.0, lowest.xy, lowest.x + lowest.y) + lowest.z * nearness + lowest.w;
  return any(greaterThan(min(nearness, max(least - nearness, -heights)), vec4(0.0)));
}

void main() {
  float least = textureLod(farthest, gl_FragCoord.xy * uv_per_block, 0.0).r;
  vec2 first = floor(gl_FragCoord.xy) * float(BLOCK_PIXELS) + 0.5;
  bool is_surprised = false;
  FOR_4(is_surprised = has_surprise(first + 2.0 * vec2(i % 2, i / 2), least) || is_surprised)
  if (!is_surprised) discard;
}
