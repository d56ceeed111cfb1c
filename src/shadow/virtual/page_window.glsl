// What probe.glsl reads a level through. Depths are from the pixel's own, in a range to suit its level.
#include "gl/gather.glsl"
#include "shadow/virtual/handed_on.glsl"

uniform sampler2D table, pool;

const float TEXELS_PER_DEPTH = 131072.0;

// Set for each pixel by open_level.
vec2 map_texel;
float depth_per_key;
mat4 face_from_eye;
vec2 anchor_in_window, anchor_uv, slice_corner, table_uv_per_page;
float own_distance, own_w;
vec4 readable;
bool lacks_page = false;  // A tap has found none.

// Returns the pixel's point in map space.
vec4 open_level(Face face, int face_number, int level, vec4 in_face) {
  vec3 anchor = read_level(face_number, level);
  float per_texel = ldexp(face.sizes.x, -level);
  map_texel = vec2(1.0 / per_texel);
  face_from_eye = face.from_eye;
  anchor_in_window = anchor.xy;
  anchor_uv = face.sizes.zw;
  own_distance = anchor.z + in_face.z;
  own_w = in_face.w;
  depth_per_key = own_w * per_texel / TEXELS_PER_DEPTH;
  slice_corner = vec2(0.5, 0.5 + (float(face_number) * texel_pixels_bias_levels_pool.z + float(level)) * float(LEVEL_PAGES));
  table_uv_per_page = 1.0 / vec2(textureSize(table, 0));
  readable = face.casters * per_texel + anchor.xyxy + vec2(-1.0, 0.0).xxyy;
  return vec4(in_face.xy * per_texel + anchor.xy * own_w, 0.0, own_w);
}

// Only for directions.
vec4 to_map(vec4 direction) {
  vec4 in_face = face_from_eye * direction;
  return vec4(in_face.xy / map_texel + anchor_in_window * in_face.w, in_face.z * depth_per_key / own_w, in_face.w);
}

vec2 first_texel() { return anchor_uv / map_texel - anchor_in_window; }

vec4 page_at(vec2 page) { return textureLod(table, (slice_corner + page) * table_uv_per_page, 0.0); }

vec4 from_stored(vec4 stored) {
  vec4 further = stored * (1.0 / DEPTH_PER_UNIT) - own_distance;
#if IS_LAMP
  further /= own_w * max(own_w + further, 1e-6 * own_w);
#endif
  return further * depth_per_key;
}

// The texel's place in the pool, and 1 if it has one.
vec3 find_texel(vec2 texel) {
  vec2 page = floor(texel / float(PAGE_TEXELS));
  vec4 entry = page_at(page);
  return vec3((round(entry.xy * 255.0) - page) * float(PAGE_TEXELS) + texel + 0.5, entry.w);
}

// Outside the casters' bounds there may be no page, and there is nothing to find.
float depth_at(vec2 texel) {
  bool is_outside = any(lessThan(vec4(texel, readable.zw), vec4(readable.xy, texel)));
  vec3 found = find_texel(texel);
  lacks_page = lacks_page || (found.z == 0.0 && !is_outside);
  return is_outside ? 1.0 : from_stored(textureLod(pool, found.xy * texel_pixels_bias_levels_pool.w, 0.0).rrrr).x;
}

vec4 quarter_about(vec2 texel, vec2 side) {
  vec2 uv_per_texel = texel_pixels_bias_levels_pool.ww;
  return gather_four(pool, (find_texel(texel + side).xy + side - 1.0) * uv_per_texel, uv_per_texel);
}

// Each quarter is read from the page of its inner texel. An outer row or column that lies on another
// page is replaced by the one beside it.
Sixteen sixteen_about(vec2 texel) {
  vec4 quarters[4];
  FOR_4(quarters[i] = quarter_about(texel, vec2(i % 2, i / 2)))
  Sixteen s = sixteen_of(quarters);
  vec2 within = mod(texel, float(PAGE_TEXELS));
  bvec2 at_start = equal(within, vec2(0.0)), at_end = equal(within, vec2(PAGE_TEXELS - 2));
  if (at_start.y) s.rows[0] = s.rows[1], s.up[0] = s.up[1];
  if (at_end.y) s.rows[3] = s.rows[2], s.up[3] = s.up[2];
  bvec4 is_replaced = bvec4(at_start.x, false, false, at_end.x);
  s.across = mix(s.across, s.across.yyzz, is_replaced);

  vec4 x = texel.x + s.across, y = texel.y + s.up;
  vec4 outside_x = max(readable.x - x, x - readable.z), outside_y = max(readable.y - y, y - readable.w);
  FOR_4(s.rows[i] = mix(from_stored(mix(s.rows[i], s.rows[i].yyzz, is_replaced)), vec4(1.0),
                    greaterThan(max(outside_x, outside_y[i]), vec4(0.0))))
  return s;
}
