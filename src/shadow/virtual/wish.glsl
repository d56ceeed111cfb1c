// What a pixel wants of a face. Marking and resolving must agree on it, to within rounding.
#include "shadow/virtual/levels.glsl"

struct Wish {
  vec2 uv;  // From the anchor.
  float level;
  float reach;    // Of its penumbra, in face space.
  float outside;  // How far it is from the casters, beyond that reach.
};

// `nudge` settles ties one way or the other.
int cube_face(vec3 to_light, float nudge) {
  to_light *= mat3(2.0, 2.0, -1.0, -1.0, 2.0, 2.0, 2.0, -1.0, 2.0);  // As in light_space.c.
  vec3 size = abs(to_light) * vec3(1.0 + nudge, 1.0, 1.0 - nudge);
  int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
  return 2 * axis + int((axis == 0 ? to_light.x : axis == 1 ? to_light.y : to_light.z) > 0.0);
}

// How far behind the nearest caster a point is, in key.
float key_behind_casters(Face face, vec4 in_face) {
#if IS_LAMP
  return -1.0 / in_face.w - face.nearest_key;
#else
  return in_face.z - face.nearest_key;
#endif
}

// A point that is far from the anchor gets a level whose window still holds it.
Wish wish_at(Face face, vec4 in_face, float pixel, float texel_pixels) {
  Wish wish;
#if IS_LAMP
  wish.uv = in_face.xy / in_face.w;
  pixel /= in_face.w;
#else
  wish.uv = in_face.xy;
#endif
  float least = max(max(abs(wish.uv.x), abs(wish.uv.y)) / WINDOW_TEXELS * 2.0,
                    -in_face.z * face.sizes.y / FRONT_STEP_TEXELS * 2.0);
  float texel = max(pixel * texel_pixels, least);
  wish.level = log2(max(texel * face.sizes.x, 1.0));
#if SOFT
  wish.reach = clamp(pass.light_size * key_behind_casters(face, in_face), 0.0,
                     min(pass.penumbra_pixels * pixel, 0.5 * MOST_REACH_TEXELS * texel));
#else
  wish.reach = 0.0;
#endif
  vec2 outside = max(face.casters.xy - wish.uv, wish.uv - face.casters.zw);
  wish.outside = (max(outside.x, outside.y) - wish.reach) / texel;
  return wish;
}
