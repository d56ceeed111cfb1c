// The textures of mesh_pool.h and caster_pool.h, read as arrays.
#include "gl/constant.glsl"
#include "shadow/common/pooled.glsl"

layout(std140) uniform Pass {
  vec3 eye;  // From the caster pool's origin.
  int caster_texels;
  uint light_bit;
} pass;

uniform highp usampler2D mesh_trees, caster_trees;
uniform sampler2D alphas;

CONSTANT vec3 eye_in_pool;
CONSTANT vec2 uv_per_row;  // Of the meshes' and the casters' textures.
CONSTANT int caster_texels;
CONSTANT uint light_bit;

#ifdef VERTEX
void hand_on_pools() {
  eye_in_pool = pass.eye;
  light_bit = pass.light_bit;
  caster_texels = pass.caster_texels;
  uv_per_row = 1.0 / vec2(textureSize(mesh_trees, 0).y, textureSize(caster_trees, 0).y);
}
#else
uvec4 mesh_texel(int index) { return textureLod(mesh_trees, uv_of(index, uv_per_row.x), 0.0); }
uvec4 caster_texel(int index) { return textureLod(caster_trees, uv_of(index, uv_per_row.y), 0.0); }

// `picture` is a cut-out's first pixel, its width and height, each with a gn_wrap in the top byte,
// and its cutoff.
vec2 size_of(uvec4 picture) { return vec2(picture.yz & 0xFFFFFFu); }

float alpha_of_pixel(uvec4 picture, vec2 pixel) {
  vec2 size = size_of(picture);
  vec2 inside = mix(mod(pixel, size), pixel, equal(picture.yz >> 24, uvec2(1u)));
  inside = mix(inside, size - 0.5 - abs(mod(pixel, 2.0 * size) - size + 0.5),
               equal(picture.yz >> 24, uvec2(2u)));
  ivec2 at = ivec2(clamp(inside, vec2(0.0), size - 1.0));
  return texelFetch(alphas, place_of(int(picture.x) + at.y * int(size.x) + at.x), 0).r;
}

// Bilinear. The vertices' alpha is in z.
bool is_solid(uvec4 picture, vec3 uv) {
  vec2 place = uv.xy * size_of(picture) - 0.5, first = floor(place), share = place - first;
  vec2 low = vec2(alpha_of_pixel(picture, first), alpha_of_pixel(picture, first + vec2(1.0, 0.0)));
  vec2 high =
      vec2(alpha_of_pixel(picture, first + vec2(0.0, 1.0)), alpha_of_pixel(picture, first + 1.0));
  vec2 both = mix(low, high, share.y);
  return mix(both.x, both.y, share.x) * uv.z >= uintBitsToFloat(picture.w);
}
#endif
