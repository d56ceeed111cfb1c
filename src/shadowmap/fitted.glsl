// Finds the fitted cascade that serves a receiver. After a cascade's own texels come its cells, a
// bit for each. Its GN_AT_SERVED has the finest pixel that it was fitted to, and the offset of its
// thin edges.
#include "shadowmap/maps.glsl"

const int CELLS = 32, FITTED_TEXELS = GN_MAP_TEXELS + CELLS / 4;

// A surface that is this many times nearer than any that was foreseen would find the texels too
// coarse.
const float MOST_MAGNIFICATION = 4.0;

bool has_cell(int map, vec2 share) {
  ivec2 cell = clamp(ivec2(share * float(CELLS)), 0, CELLS - 1);
  uvec4 rows = table.texels[map + GN_MAP_TEXELS + (cell.y >> 2)];
  uvec2 pair = (cell.y & 2) == 0 ? rows.xy : rows.zw;
  return (((cell.y & 1) == 0 ? pair.x : pair.y) >> cell.x & 1u) != 0u;
}

// Whether the cascade holds every caster that can shade the point.
bool covers(int map, vec4 point, float pixel) {
  vec3 place = point.xyz / point.w;
  vec2 size = gn_read(map + GN_AT_AREA).zw,
       room = min(place.xy, size - place.xy) -
              gn_read(map + GN_AT_ORIGIN).w / gn_read(map + GN_AT_TEXEL).xy;
  return min(room.x, room.y) >= GN_GUARD_TEXELS && point.w > 0.0 && abs(place.z - 0.5) <= 0.5 &&
         MOST_MAGNIFICATION * pixel >= gn_read(map + GN_AT_SERVED).x &&
         has_cell(map, place.xy / size);
}

int first_of_face(int face) { return int(gn_read(GN_AT_FITTED + (face >> 2))[face & 3]); }

// Returns the finest such cascade, or -1, and gives the receiver's point in it.
int find_fitted(gn_Light light, gn_Receiver receiver, out vec4 point) {
  int face = light.is_cube ? gn_cube_face(-gn_to_light(light, receiver.position), 0.0) : 0;
  int found = -1, end = first_of_face(face + 1);
  point = vec4(0.0);
  for (int map = first_of_face(face); map < end && found < 0; map += FITTED_TEXELS) {
    point = gn_point_in_map(map, receiver.position);
    if (covers(map, point, receiver.pixel)) found = map;
  }
  return found;
}
