// Tests a receiver against a light's stable cascades.
#include "shadowmap/penumbra.glsl"

const float GN_BLEND_FROM = 0.9;  // Of a sphere's radius.

// Near its sphere's surface a cascade gives way to the next, and the last one to full light.
float gn_share_of_map(int map, int last, int end, vec3 position) {
  int next = map + GN_MAP_TEXELS;
  bool has_next = next == end || (map < last && gn_place_in_sphere(next, position) < 1.0);
  return has_next
             ? clamp((1.0 - gn_place_in_sphere(map, position)) / (1.0 - GN_BLEND_FROM), 0.0, 1.0)
             : 1.0;
}

// `maps` are this one's place in the table, and the end of them all.
gn_Filtered gn_test_map(gn_Light light, gn_Receiver receiver, ivec2 maps) {
  gn_Map map = gn_read_map(maps.x, gn_point_in_map(maps.x, receiver.position), receiver);
  if (light.edge == GN_SOFT) return gn_filter_layers(light, receiver, map, false, maps);
  if (!gn_is_in_map(map)) return GN_UNSHADOWED;
  return gn_filter(light, gn_probe(light, receiver, map, GN_SLACK), map.area.z / 20.0);
}

gn_Filtered gn_test_stable(gn_Light light, gn_Receiver receiver) {
  ivec2 maps = gn_find_stable(light, receiver.position);
  int at = maps.x, last = min(maps.x + GN_MAP_TEXELS, maps.y - GN_MAP_TEXELS);
  gn_Filtered sum = GN_UNSHADOWED;
  for (float weight = 1.0; at <= last && weight > 0.0; at += GN_MAP_TEXELS) {
    gn_Filtered own = gn_test_map(light, receiver, ivec2(at, maps.y));
    float share = gn_share_of_map(at, last, maps.y, receiver.position);
    sum = gn_Filtered(sum.visible - weight * share * (1.0 - own.visible),
                      max(sum.radius, own.radius), weight < 1.0 ? sum.wider : own.wider);
    weight *= 1.0 - share;
  }
  return sum;
}
