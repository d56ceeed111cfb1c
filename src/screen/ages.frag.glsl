// Counts the frames for which a block's depths have stayed the same.
#include "gl/gather.glsl"
#include "screen/blocks.glsl"
#include "screen/frame.glsl"
#include "screen/history.glsl"

out vec4 hash_and_age;

uint stirred(uint hash, float depth) {
  hash = (hash ^ floatBitsToUint(depth)) * 0x9E3779B1u;
  return hash ^ (hash >> 15);
}

uint with_square(uint hash, vec2 first) {
  vec4 depths = gather_four(depth_buffer, first * uv_per_pixel, uv_per_pixel);
  return stirred(stirred(stirred(stirred(hash, depths.x), depths.y), depths.z), depths.w);
}

void main() {
  vec2 first = floor(gl_FragCoord.xy) * float(BLOCK_PIXELS) + 0.5;
  uint hash = 1u;
  FOR_4(hash = with_square(hash, first + 2.0 * vec2(i % 2, i / 2)))
  ivec3 bytes = ivec3((uvec3(hash) >> uvec3(24, 16, 8)) & 255u);
  ivec4 before = own_hash_and_age();
  hash_and_age = vec4(bytes, before.rgb == bytes ? next_age(before.a) : 0) / 255.0;
}
