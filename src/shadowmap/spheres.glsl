// Finds a light's stable cascades: a sun's by the sphere that holds the point, and a lamp's by its face.
#include "shadowmap/maps.glsl"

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

// Outside the map there is no caster.
bool gn_is_in_map(gn_Map map) {
  vec2 place = map.point.xy / map.point.w, room = min(place, map.area.zw - place);
  return min(room.x, room.y) >= GN_GUARD_TEXELS - 3.0 && map.point.w > 0.0;
}
