// Reads the meshes of heap.h, as layout.h lays them out.
#include "gpu/array.glsl"

uniform highp usampler2D heap;

uvec4 gn_heap_texel(int index) { return array_texel(heap, index); }
vec3 heap_vector(uint index) { return uintBitsToFloat(gn_heap_texel(int(index)).xyz); }

#include "casters/picture.glsl"
