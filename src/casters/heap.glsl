// Reads the meshes of heap.h, as layout.h lays them out.
#include "gpu/array.glsl"

uniform highp usampler2D heap;

uvec4 heap_texel(int index) { return array_texel(heap, index); }
vec3 heap_vector(uint index) { return uintBitsToFloat(heap_texel(int(index)).xyz); }

// `picture` is the first texel of a mesh's header. Its width is 0 if the mesh is opaque.
ivec2 picture_size(uvec4 picture) { return ivec2(picture.yz & 0xFFFFFFu); }

float picture_alpha(uvec4 picture, vec2 pixel) {
  const uint CLAMP = 1u, MIRROR = 2u;
  vec2 size = vec2(picture_size(picture));
  vec2 inside = mix(mod(pixel, size), pixel, equal(picture.yz >> 24, uvec2(CLAMP)));
  inside = mix(inside, size - 0.5 - abs(mod(pixel, 2.0 * size) - size + 0.5),
               equal(picture.yz >> 24, uvec2(MIRROR)));
  ivec2 at = ivec2(clamp(inside, vec2(0.0), size - 1.0));
  int byte = at.y * int(size.x) + at.x;
  uvec4 words = heap_texel(int(picture.x) + (byte >> 4));
  uvec2 pair = (byte & 8) == 0 ? words.xy : words.zw;
  return float(((byte & 4) == 0 ? pair.x : pair.y) >> 8 * (byte & 3) & 0xFFu) / 255.0;
}

// The alpha test, sampled bilinearly. The vertices' alpha is in z.
bool is_solid(uvec4 picture, vec3 uv) {
  vec2 place = uv.xy * vec2(picture_size(picture)) - 0.5, first = floor(place),
       share = place - first;
  vec2 low = vec2(picture_alpha(picture, first), picture_alpha(picture, first + vec2(1.0, 0.0)));
  vec2 high =
      vec2(picture_alpha(picture, first + vec2(0.0, 1.0)), picture_alpha(picture, first + 1.0));
  vec2 both = mix(low, high, share.y);
  return mix(both.x, both.y, share.x) * uv.z >= uintBitsToFloat(picture.w);
}
