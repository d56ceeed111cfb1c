// Reads a light's stable cascades: a sun's by the sphere that holds the point, and a lamp's by its
// face.
#include "shadowmap/filters.glsl"

const float GN_BLEND_FROM = 0.9;  // Of a sphere's radius.

// From 0 at the middle of the cascade's sphere to 1 at its surface.
float gn_place_in_sphere(int map, vec3 position) {
  vec4 sphere = gn_read(map + GN_AT_SERVED);
  return length((position - sphere.xyz) * sphere.w);
}

// The first cascade that holds the point, and the end of them all. The two are the same if none
// does.
ivec2 gn_find_stable(gn_Light light, vec3 position) {
  ivec2 maps = ivec2(gn_read(light.first + GN_AT_STABLE).xy);
  int map = maps.x, end = maps.x + maps.y * GN_MAP_TEXELS;
  if (light.is_cube && maps.y > 0) {
    vec4 drawn = vec4(light.point.xyz, 0.0);  // Only faces that have casters know where it was.
    for (; map < end && drawn.w == 0.0; map += GN_MAP_TEXELS) drawn = gn_read(map + GN_AT_LIGHT);
    return ivec2(maps.x + gn_cube_face(position - drawn.xyz, 0.0) * GN_MAP_TEXELS, end);
  }
  while (map < end && gn_place_in_sphere(map, position) >= 1.0) map += GN_MAP_TEXELS;
  return ivec2(map, end);
}

// Near its sphere's surface a cascade gives way to the next, and the last one to full light.
float gn_share_of_map(int map, int last, int end, vec3 position) {
  int next = map + GN_MAP_TEXELS;
  bool has_next = next == end || (map < last && gn_place_in_sphere(next, position) < 1.0);
  return has_next
             ? clamp((1.0 - gn_place_in_sphere(map, position)) / (1.0 - GN_BLEND_FROM), 0.0, 1.0)
             : 1.0;
}

// Outside the map there is no caster.
gn_Filtered gn_test_map(gn_Light light, gn_Receiver receiver, gn_Map map) {
  vec2 place = map.point.xy / map.point.w, room = min(place, map.area.zw - place);
  if (!(min(room.x, room.y) >= GN_GUARD_TEXELS - 3.0 && map.point.w > 0.0))
    return gn_Filtered(1.0, -1.0);
  return gn_filter(light, gn_probe(light, receiver, map, GN_SLACK),
                   map.page_key != 0u ? 4.0 : map.area.z / 20.0);
}

// Pages come before the first cascade, and answer alone unless a tap leaves them. One loop serves
// both, so that the filters are compiled once.
gn_Filtered gn_test_stable(gn_Light light, gn_Receiver receiver) {
  ivec2 maps = gn_find_stable(light, receiver.position);
  int at = maps.x, last = min(maps.x + GN_MAP_TEXELS, maps.y - GN_MAP_TEXELS);
  gn_Map map;
#if GN_HAS_PAGES
  int level;
  map.page_key = 0u;
  if (gn_count_levels(light.first) > 0) map = gn_paged_map(light, receiver, level);
  if (map.page_key != 0u) at -= GN_MAP_TEXELS;
#endif
  gn_Filtered sum = gn_Filtered(1.0, -1.0);
  for (float weight = 1.0; at <= last && weight > 0.0; at += GN_MAP_TEXELS) {
    if (at >= maps.x) map = gn_read_map(at, gn_point_in_map(at, receiver.position), receiver);
    gn_Filtered own = gn_test_map(light, receiver, map);
    float share = at >= maps.x ? gn_share_of_map(at, last, maps.y, receiver.position) : 1.0;
#if GN_HAS_PAGES
    if (at < maps.x && gn_lacked_page) share = 0.0;
#endif
    sum = gn_Filtered(sum.visible - weight * share * (1.0 - own.visible),
                      max(sum.radius, own.radius));
    weight *= 1.0 - share;
  }
  return sum;
}
