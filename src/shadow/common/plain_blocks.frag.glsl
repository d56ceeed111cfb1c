// Answers the blocks that need no map: the sky, and those that are out of the light's reach or face
// away from it. It leaves those that a map may answer, and gives the rest no answer.
#include "shadow/common/block.glsl"

out vec4 answer;

// A flat block's facets may be turned this far from it, and see a lamp this far from where it does.
const float TURN = 0.1;

void main() {
  vec4 shape = own_shape();
  Block block = block_of(shape);
  vec3 to_light = to_light_from(block.surface.position);
  float len = length(to_light);
  bool is_dark = dot(block.surface.normal, to_light) < (DARK_COSINE - 2.0 * TURN) * len;
  bool is_reached = true;
#if IS_LAMP
  float radius = 2.0 * (length(block.across) + length(block.up)), angle = 1.1 * radius / len;
  float outside = length(to_light / len + light_cone.xyz) - light_cone.w;
  block.is_flat = block.is_flat && angle < TURN;
  is_dark = is_dark || outside > angle || (len - radius) * light_per_range > 1.0;
  is_reached = outside < -angle && (len + radius) * light_per_range < 1.0;
#endif
  if (block.is_flat && is_reached && !is_dark) discard;
  answer = vec4(is_sky(shape) ? 1.0 : block.is_flat && is_dark ? 0.0 : NO_ANSWER);
}
