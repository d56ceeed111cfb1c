// For the vertex shaders that draw into the pool.
#include "shadow/common/pooled.glsl"
#include "shadow/virtual/levels.glsl"

uniform usampler2D cluster_list;

// From a page's clip space, which runs from -1 to 1 over it, to the pool's.
vec2 to_pool(uint page, vec2 xy, float w) {
  int side = pass.pool_side;
  return (xy + w * vec2(2 * ivec2(int(page) % side, int(page) / side) + 1 - side)) / float(side);
}
