// Reads the meshes of heap.h, as layout.h lays them out.
#include "gpu/array.glsl"

uniform highp usampler2D heap;

uvec4 heap_texel(int index) { return array_texel(heap, index); }
vec3 heap_vector(uint index) { return uintBitsToFloat(heap_texel(int(index)).xyz); }

// `cutout` is the first texel of a mesh's header. Its width is 0 if the mesh is opaque.
ivec2 cutout_size(uvec4 cutout) { return ivec2(cutout.yz & 0xFFFFFFu); }

float cutout_alpha(uvec4 cutout, vec2 pixel) {
  const uint CLAMP = 1u, MIRROR = 2u;
  vec2 size = vec2(cutout_size(cutout));
  vec2 inside = mix(mod(pixel + 0.5, size), pixel, equal(cutout.yz >> 24, uvec2(CLAMP)));
  inside = mix(inside, size - abs(mod(pixel + 0.5, 2.0 * size) - size),
               equal(cutout.yz >> 24, uvec2(MIRROR)));
  ivec2 at = ivec2(clamp(inside, vec2(0.0), size - 1.0));
  int byte = at.y * int(size.x) + at.x;
  uvec4 words = heap_texel(int(cutout.x) + (byte >> 4));
  uvec2 pair = (byte & 8) == 0 ? words.xy : words.zw;
  return float(((byte & 4) == 0 ? pair.x : pair.y) >> 8 * (byte & 3) & 0xFFu) / 255.0;
}

// The alpha test, sampled bilinearly. The vertices' alpha is in z.
bool is_solid(uvec4 cutout, vec3 uv) {
  vec2 place = uv.xy * vec2(cutout_size(cutout)) - 0.5, first = floor(place),
       share = place - first;
  vec2 low = vec2(cutout_alpha(cutout, first), cutout_alpha(cutout, first + vec2(1.0, 0.0)));
  vec2 high =
      vec2(cutout_alpha(cutout, first + vec2(0.0, 1.0)), cutout_alpha(cutout, first + 1.0));
  vec2 both = mix(low, high, share.y);
  return mix(both.x, both.y, share.x) * uv.z >= uintBitsToFloat(cutout.w);
}
