#include "shadow/common/block.glsl"
#include "shadow/virtual/needs.glsl"

out vec4 need;

void main() {
  vec4 shape = own_shape();
  Block block = block_of(shape);
  need = vec4(is_sky(shape) || block.is_dark ? MARKS_NONE : block.is_flat ? MARKS_CORNERS : MARKS_ALL);
}
