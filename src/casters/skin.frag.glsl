// Each texel is one posed vertex, as geometry/skin.h has it.
#include "casters/heap.glsl"

uniform highp usampler2D joints;

flat in ivec4 firsts;
out uvec4 skinned;

vec3 moved_by(uint joint, vec4 position) {
  int first = firsts.w + 3 * int(joint);
  return position * mat3x4(uintBitsToFloat(array_texel(joints, first)), uintBitsToFloat(array_texel(joints, first + 1)),
                           uintBitsToFloat(array_texel(joints, first + 2)));
}

void main() {
  int vertex = (int(gl_FragCoord.y) << ARRAY_BITS) + int(gl_FragCoord.x) - firsts.x;
  vec4 position = vec4(heap_vector(uint(firsts.y + vertex)), 1.0);
  uvec4 own = gn_heap_texel(firsts.z + 2 * vertex);
  mat4x3 places = mat4x3(moved_by(own.x, position), moved_by(own.y, position), moved_by(own.z, position),
                         moved_by(own.w, position));
  skinned = uvec4(floatBitsToUint(places * uintBitsToFloat(gn_heap_texel(firsts.z + 2 * vertex + 1))), 0u);
}
