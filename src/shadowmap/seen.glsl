// Finds the pixel that shows a point's surface, so that the point can take that pixel's mask.
#include "shadowmap/light.glsl"
#include "surface/encoding.glsl"

// The camera's texels in the table: its two matrices; its size, and whether it has surfaces.
const int GN_AT_SCREEN_FROM_EYE = 0, GN_AT_EYE_FROM_SCREEN = 4, GN_AT_SCREEN = 8;

uniform highp usampler2D gn_surfaces;
uniform lowp sampler2DArray gn_masks;

struct gn_Match {
  ivec2 pixel;
  float mismatch;  // Up to 1 if it is the same surface.
};

// By how far the point is from the surface's plane, and how far the two are turned apart.
float gn_mismatch(ivec2 pixel, mat4 eye_from_screen, vec3 position, vec3 normal, float tolerance, float width) {
  const float LEAST_COSINE = 0.8;
  uvec2 words = texelFetch(gn_surfaces, pixel, 0).xy;
  vec4 seen = eye_from_screen * vec4(vec2(pixel) + 0.5, uintBitsToFloat(words.x), 1.0);
  vec3 own = gn_decode_normal(words.y);
  uint kind = gn_decode_kind(words.y);
  if (kind >= GN_NO_CASTER) tolerance += gn_decode_pixels(words.y) * width;
  float apart = abs(dot(own, position - seen.xyz / seen.w)) / tolerance;
  float turned = kind == GN_NO_NORMAL ? 0.0 : (1.0 - dot(own, normal)) / (1.0 - LEAST_COSINE);
  return words.x == 0u ? 1e30 : max(apart, turned);
}

// The point's own pixel if that shows it, and else the best of those round it, as on an outline under
// MSAA. `width` is a pixel's, and `error` the position's.
gn_Match gn_match_pixel(vec3 position, vec3 normal, float width, float error) {
  const float SAME_SURFACE_PIXELS = 0.5;
  vec4 on_screen = gn_read_matrix(GN_AT_SCREEN_FROM_EYE) * vec4(position, 1.0), screen = gn_read(GN_AT_SCREEN);
  vec2 place = on_screen.xy / on_screen.w;
  bool is_seen = on_screen.w > 0.0 && place == clamp(place, vec2(-0.5), screen.xy + 0.5);
  ivec2 last = ivec2(screen.xy) - 1, own = is_seen ? clamp(ivec2(place), ivec2(0), last) : ivec2(0);
  mat4 eye_from_screen = gn_read_matrix(GN_AT_EYE_FROM_SCREEN);
  gn_Match best = gn_Match(own, 1e29);
  if (!is_seen || screen.z == 0.0) return best;
  int i = 0;
  do {  // Older llvmpipes run a for loop's body once more than they need, with every lane off.
    ivec2 pixel = clamp(own + (ivec2(i, i / 3) + 1) % 3 - 1, ivec2(0), last);
    float mismatch = gn_mismatch(pixel, eye_from_screen, position, normal, SAME_SURFACE_PIXELS * width + error, width);
    if (mismatch < best.mismatch) best = gn_Match(pixel, mismatch);
  } while (++i < 9 && (i > 1 || best.mismatch > 1.0));
  return best;
}

// Red, green, blue and their mean. The light must have a mask.
vec4 gn_mask_at(int light, ivec2 pixel) {
  vec2 layer = gn_read(light + GN_AT_LAYER).zw;
  vec4 masks = texelFetch(gn_masks, ivec3(pixel, max(layer.x, 0.0)), 0);
  return layer.y > 0.0 ? masks : vec4(dot(masks, vec4(equal(gn_read(light + GN_AT_MASK).wwww, vec4(0, 1, 2, 3)))));
}
