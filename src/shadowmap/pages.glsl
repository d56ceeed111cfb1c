// Reads a virtual map's pages as a map.
#include "shadowmap/levels.glsl"
#include "shadowmap/maps.glsl"

uniform highp usampler2D gn_page_index;
uniform highp sampler2D gn_pages;

// Of the latest tap: its page, and what the index has for that.
vec2 gn_last_page = vec2(-1.0);
uint gn_last_place = GN_NO_PAGE;

uint gn_find_page(uint first_key, vec2 page) {
  uint key = first_key + uint(page.y * float(GN_LEVEL_PAGES) + page.x), found = 1u;
  int rows = textureSize(gn_page_index, 0).y;
  ivec2 at = ivec2(0);
  for (int probe = 0; probe < GN_MOST_PROBES && found != key && found != 0u; probe++) {
    at = gn_index_place(key, probe, rows);
    found = texelFetch(gn_page_index, at, 0).r;
  }
  return found == key ? texelFetch(gn_page_index, at + ivec2(1, 0), 0).r : GN_NO_PAGE;
}

// Depths are from the receiver's own, in a range to suit the level. With no page there is no
// caster.
float gn_paged_depth(gn_Map map, vec2 texel) {
  vec2 page = floor(texel / float(GN_PAGE_TEXELS));
  if (page != gn_last_page) gn_last_place = gn_find_page(map.page_key, page);
  gn_last_page = page;
  if (gn_last_place == GN_NO_PAGE) return 1.0;
  ivec2 corner = ivec2(uvec2(gn_last_place, gn_last_place >> 8) & 255u) - ivec2(page);
  float stored = texelFetch(gn_pages, corner * GN_PAGE_TEXELS + ivec2(texel), 0).r;
  float further = stored / GN_DEPTH_PER_UNIT - map.behind_front, w = map.point.w;
  if (map.is_lamp) further /= w * max(w + further, 1e-6 * w);
  return further * map.depth_per_key;
}

// The level that a pixel at the receiver has marked, in `level`. Its key is 0 if no caster is near.
gn_Map gn_paged_map(gn_Light light, gn_Receiver receiver, out int level) {
  const float TEXELS_PER_DEPTH = 131072.0;
  int number = light.is_cube ? gn_cube_face(-gn_to_light(light, receiver.position), 0.0) : 0;
  int levels = gn_count_levels(light.first);
  gn_Face face = gn_read_face(light.first, number);
  gn_PageRequest request = gn_request_page(light, face, receiver);
  int lod_bias = int(texelFetch(gn_page_index, ivec2(gn_read(light.first + GN_AT_PAGES).z, 0), 0).r);
  level = lod_bias < GN_LAST_BIAS
              ? int(min(request.level + float(lod_bias) / float(GN_STEPS_PER_LEVEL), float(levels - 1)))
              : levels - 1;

  vec3 anchor = gn_read_level(face, level);
  vec4 point = request.in_face, normal = face.from_eye * vec4(receiver.normal, 0.0);
  vec4 sight = face.from_eye * vec4(receiver.sight, 0.0);
  float per_unit = gn_texels_per_unit(face, level),
        depth_per_key = point.w * per_unit / TEXELS_PER_DEPTH;
  uint key = gn_page_key(light.first, gn_entry_of(number * levels + level, ivec2(0)));
  gn_last_page = vec2(-1.0);
  return gn_Map(vec4(point.xy * per_unit + anchor.xy * point.w, 0.0, point.w),
                vec4(normal.xy * per_unit + anchor.xy * normal.w,
                     normal.z * depth_per_key / point.w, normal.w),
                vec4(sight.xy * per_unit + anchor.xy * sight.w, 0.0, sight.w),
                vec2(0.0, GN_PAGE_TEXELS * GN_LEVEL_PAGES).xxyy, vec2(1.0 / per_unit),
                face.sizes.zw * per_unit - anchor.xy, light.point.xyz, depth_per_key, request.reach,
                request.outside <= GN_GUARD_TEXELS ? key : 0u, anchor.z + point.z,
                light.point.w > 0.0);
}
