// gn_shadow, for hosts' shaders. Every name here starts with gn_ or GN_, and only gn_shadow is theirs
// to use. It tests as shadow/map/probe.glsl does, with no depth buffer to allow for.
//
// A light's row of the table:             A map's row:
//   0 its homogeneous point                 0-3 map_from_eye
//   1 its cone, as light.glsl has it        4 its sphere's centre, and 1 / radius
//   2 first map, maps, 1 / range, through   5 its corner and size in the atlas
//   3 filter, size, pixels, eye's error     6 a texel's size, and the first texel
//   4 a pixel's width, as a plane           7 the light as it was drawn, and depth per key
//   5 first face, faces, levels, slot
//   6 a page's texel in pixels            A virtual map's face is five rows, as virtual/levels.glsl has it.
#ifdef GL_ES
precision highp float;
precision highp int;
#endif

uniform highp sampler2D gn_table, gn_maps, gn_page_index, gn_pages;

const float GN_HARD = 0.0, GN_PENUMBRA = 2.0;
const float GN_BLEND_FROM = 0.9;  // Of a sphere's radius.
const float GN_SNAP_PIXELS = 1.0 / 128.0;  // How far a rasteriser may move the host's vertices.

struct gn_Point {
  vec3 position, normal;
  float is_lamp, pixel;
  vec4 style;  // Texel 3 of its light's row.
};

// A broad map or a level of pages, as one point sees it.
struct gn_Map {
  vec4 point, normal;         // In map space.
  vec4 square, texel, light;  // As in a map's row.
  uint first_key;             // Of the level in the index; 0 for a broad map.
  float behind_front;
  bool is_lamp;
};

struct gn_Probe {
  vec2 place, slope;  // In texels of the atlas, or of the level.
  float depth;
  gn_Map map;
};

// Of the latest tap in a level: its page, and that page's corner in the pool, or -1.
vec2 gn_page = vec2(-1.0), gn_page_corner = vec2(-1.0);
bool gn_lacked_page = false;

vec4 gn_read(int row, int texel) {
  int index = row * 8 + texel;
  return texelFetch(gn_table, ivec2(index & 127, index >> 7), 0);
}

vec2 gn_find_page(uint first_key, vec2 page) {
  uint key = first_key + uint(page.y * 128.0 + page.x), found = 1u;
  int last_row = textureSize(gn_page_index, 0).y - 1, row = int((key * 2654435761u) >> 8) - 1;
  for (int tries = 0; tries < 16 && found != key && found != 0u; tries++)
    found = floatBitsToUint(texelFetch(gn_page_index, ivec2(0, ++row & last_row), 0).r);
  uint place = floatBitsToUint(texelFetch(gn_page_index, ivec2(1, row & last_row), 0).r);
  return found == key ? 128.0 * vec2(uvec2(place, place >> 8) & 255u) : vec2(-1.0);
}

float gn_paged_depth(gn_Map map, vec2 texel) {
  const float UNITS_PER_DEPTH = 18446744073709551616.0;
  vec2 page = floor(texel / 128.0);
  if (page != gn_page) gn_page_corner = gn_find_page(map.first_key, page);
  gn_page = page;
  gn_lacked_page = gn_lacked_page || gn_page_corner.x < 0.0;
  float stored = texelFetch(gn_pages, ivec2(max(gn_page_corner, 0.0) + texel - 128.0 * page), 0).r;
  float further = stored * UNITS_PER_DEPTH - map.behind_front, w = map.point.w;
  if (map.is_lamp) further /= w * max(w + further, 1e-6 * w);
  return 0.5 + further * map.light.w;
}

float gn_gap(gn_Probe probe, vec2 texel) {
  float surface = min(probe.depth + min(dot(probe.slope, texel - probe.place), 0.0), 1.0);
  if (probe.map.first_key != 0u) return surface - gn_paged_depth(probe.map, texel);
  return surface - texelFetch(gn_maps, ivec2(texel), 0).r;
}

float gn_tent(gn_Probe probe, vec2 radius) {
  vec2 first = floor(probe.place - radius) + 1.0, last = floor(probe.place + radius), sum = vec2(0.0);
  for (vec2 texel = first; texel.y <= last.y;) {
    vec2 weight = 1.0 - abs(texel - probe.place) / radius;
    sum += vec2(step(gn_gap(probe, texel), 0.0), 1.0) * (weight.x * weight.y);
    texel = texel.x < last.x ? texel + vec2(1.0, 0.0) : vec2(first.x, texel.y + 1.0);
  }
  return sum.x / sum.y;
}

vec2 gn_sunflower(int tap, int taps) {
  float angle = 2.399963 * float(tap);
  return vec2(cos(angle), sin(angle)) * sqrt((float(tap) + 0.5) / float(taps));
}

// The blockers' mean gap, by taps that crowd towards the middle, as in shadow/map/penumbra.glsl.
float gn_find_gap(gn_Probe probe, vec2 texels_per_gap, vec2 reach, int taps) {
  vec2 widest = min(min(probe.depth, 1.0) * texels_per_gap, reach), sum = vec2(0.0);
  for (int i = 0; i < taps; i++) {
    vec2 way = gn_sunflower(i, taps);
    float share = dot(way, way);
    vec2 offset = way * widest * share;
    float gap = gn_gap(probe, floor(probe.place + offset + 0.5));
    vec2 radius = max(gap * texels_per_gap, 1.0);
    bool is_inside = gap > 0.0 && length(offset / (radius + 1.0)) <= 1.0;
    sum += vec2(gap, 1.0) * (is_inside ? share * share / (radius.x * radius.y) : 0.0);
  }
  return sum.y > 0.0 ? sum.x / sum.y : 0.0;
}

float gn_disc(gn_Probe probe, vec2 radius, int taps) {
  float visible = 0.0;
  for (int i = 0; i < taps; i++)
    visible += step(gn_gap(probe, floor(probe.place + gn_sunflower(i, taps) * radius + 0.5)), 0.0);
  return visible / max(float(taps), 1.0);
}

float gn_filter(gn_Probe probe, gn_Point point, vec2 texels_per_pixel, vec2 texels_per_gap, vec2 size) {
  const float MOST_TENT = 3.0, REACH = 1.0 / 20.0;
  vec2 reach = max(REACH * size - 2.0, 0.0);
  float gap = gn_find_gap(probe, texels_per_gap, reach, point.style.x == GN_PENUMBRA ? 24 : 0);
  vec2 radius = max(min(gap * texels_per_gap, reach), min(texels_per_pixel * point.style.z, reach));
  bool is_wide = point.style.x != GN_HARD && max(radius.x, radius.y) > MOST_TENT;
  vec2 tent = point.style.x == GN_HARD || is_wide ? vec2(1.0) : clamp(radius, 1.5, MOST_TENT);
  return mix(gn_tent(probe, tent), gn_disc(probe, radius, is_wide ? 48 : 0), float(is_wide));
}

// 1 outside the map, where there is no caster.
float gn_test_map(gn_Map map, gn_Point point) {
  const float CURVE_TEXELS = 0.3, DEPTH_ERROR = 5e-7, POSITION_ERROR = 2e-6, GUARD_TEXELS = 6.0;
  vec4 texel = map.texel, normal = map.normal;
  vec3 to_light = map.light.xyz - point.position * point.is_lamp;
  float len = length(to_light), cosine = dot(point.normal, to_light) / len;
  vec2 texel_width = texel.xy * map.point.w;

  float grazing = clamp(1.0 - cosine / 0.05, 0.0, 1.0);
  vec4 lifted = map.point + normal * (grazing * grazing * 3.0 * min(texel_width.x, texel_width.y));
  vec3 place = lifted.xyz / lifted.w;
  vec2 room = min(place.xy, map.square.zw - place.xy);
  gn_page = vec2(-1.0);
  gn_lacked_page = false;
  if (!(min(room.x, room.y) >= GUARD_TEXELS && lifted.w > 0.0)) return 1.0;

  float per_height = step(0.0, cosine) * map.light.w / (max(cosine, 0.02) * len);
  float error = POSITION_ERROR * length(point.position) + point.style.w;
  if (map.first_key != 0u) error += GN_SNAP_PIXELS * point.pixel;
  gn_Probe probe = gn_Probe(
      map.square.xy + place.xy - 0.5, (normal.xy + texel.zw * normal.w) * texel.xy * texel.xy * per_height,
      place.z - (error / map.point.w + CURVE_TEXELS * max(texel.x, texel.y)) * per_height - DEPTH_ERROR, map);
  return gn_filter(probe, point, point.pixel / texel_width, point.style.y / (map.light.w * texel.xy),
                   map.square.zw);
}

mat4 gn_read_matrix(int row) { return mat4(gn_read(row, 0), gn_read(row, 1), gn_read(row, 2), gn_read(row, 3)); }

gn_Map gn_broad_map(int row, gn_Point point) {
  mat4 map_from_eye = gn_read_matrix(row);
  vec4 light = gn_read(row, 7), origin = point.is_lamp > 0.0 ? vec4(0.0, 0.0, -light.w, 0.0) : map_from_eye[3];
  return gn_Map(map_from_eye * vec4(point.position - light.xyz * point.is_lamp, 0.0) + origin,
                map_from_eye * vec4(point.normal, 0.0), gn_read(row, 5), gn_read(row, 6), light, 0u, 0.0, false);
}

int gn_cube_face(vec3 away) {
  away *= mat3(2.0, 2.0, -1.0, -1.0, 2.0, 2.0, 2.0, -1.0, 2.0);  // The cube is askew.
  vec3 size = abs(away);
  int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
  return 2 * axis + int(away[axis] < 0.0);
}

// The finest level that has a page for the point, from the one that a pixel there would have marked, as
// virtual/wish.glsl has it. Its depths are about the point's own. The key is 0 if there is none.
gn_Map gn_paged_map(int light, gn_Point point) {
  const float WINDOW_TEXELS = 3832.0, FRONT_TEXELS = 16384.0, TEXELS_PER_DEPTH = 131072.0;
  const int MOST_BIAS = 7;
  vec4 pages = gn_read(light, 5), source = gn_read(light, 0);
  int face = pages.y > 1.0 ? gn_cube_face(point.position - source.xyz) : 0, row = int(pages.x) + 5 * face;
  mat4 face_from_eye = gn_read_matrix(row);
  vec4 in_face = face_from_eye * vec4(point.position, 1.0), normal = face_from_eye * vec4(point.normal, 0.0);
  vec4 sizes = gn_read(row, 5), anchor = vec4(0.0);
  vec2 uv = in_face.xy / in_face.w;
  float least = max(max(abs(uv.x), abs(uv.y)) / WINDOW_TEXELS, -in_face.z * sizes.y / FRONT_TEXELS);
  float wished = max(point.pixel / in_face.w * gn_read(light, 6).x, least), per_texel = 1.0;
  int level = int(log2(max(wished * sizes.x, 1.0))), end = min(level + MOST_BIAS + 1, int(pages.z));
  uint first_key = 0u;
  for (; level < end && first_key == 0u; level++) {
    anchor = gn_read(row, 8 + level);
    per_texel = sizes.x / float(1u << level);
    uint key = uint(face * int(pages.z) + level) << 14 | uint(pages.w) << 21 | 1u << 30;
    if (gn_find_page(key, floor((uv * per_texel + anchor.xy) / 128.0)).x >= 0.0) first_key = key;
  }
  float depth_per_key = in_face.w * per_texel / TEXELS_PER_DEPTH;
  return gn_Map(
      vec4(in_face.xy * per_texel + anchor.xy * in_face.w, 0.5 * in_face.w, in_face.w),
      vec4(normal.xy * per_texel + anchor.xy * normal.w, normal.z * depth_per_key / in_face.w + 0.5 * normal.w,
           normal.w),
      vec4(0.0, 0.0, 16384.0, 16384.0), vec4(vec2(1.0 / per_texel), sizes.zw * per_texel - anchor.xy),
      vec4(source.xyz, depth_per_key), first_key, anchor.z + in_face.z, source.w > 0.0);
}

// From 0 at the middle of the map's sphere to 1 at its surface.
float gn_place_in_sphere(int row, vec3 position) {
  vec4 sphere = gn_read(row, 4);
  return length((position - sphere.xyz) * sphere.w);
}

// Counted from the light's first map. It is one past the last if no sphere holds the point.
int gn_first_holding(vec4 maps, vec3 position) {
  int first = int(maps.x), count = int(maps.y), number = 0;
  while (number < count && gn_place_in_sphere(first + number, position) >= 1.0) number++;
  if (count == 6 && gn_read(first + 1, 4).w == 0.0 && gn_read(first, 4).w == 0.0)
    number = gn_cube_face(position - gn_read(first, 7).xyz);
  return number;
}

// Near its sphere's surface a map gives way to the next, and the last one to full light.
float gn_share_of_map(int row, int last, int end, vec3 position) {
  bool has_next = row == end - 1 || (row < last && gn_place_in_sphere(row + 1, position) < 1.0);
  return has_next ? clamp((1.0 - gn_place_in_sphere(row, position)) / (1.0 - GN_BLEND_FROM), 0.0, 1.0) : 1.0;
}

// Pages come before the first broad map, and answer alone unless a tap leaves them.
float gn_test_maps(int light, vec4 maps, gn_Point point) {
  int first = int(maps.x) + gn_first_holding(maps, point.position), end = int(maps.x + maps.y);
  gn_Map map = gn_paged_map(light, point);
  float hidden = 0.0, weight = 1.0;
  for (int row = first - int(map.first_key != 0u), last = min(first + 1, end - 1); row <= last && weight > 0.0;
       row++) {
    if (row >= first) map = gn_broad_map(row, point);
    float visible = gn_test_map(map, point);
    float share = row < first ? float(!gn_lacked_page) : gn_share_of_map(row, last, end, point.position);
    hidden += weight * share * (1.0 - visible);
    weight *= 1.0 - share;
  }
  return 1.0 - hidden;
}

// The share of the light that arrives, and the share that would with no caster in the way.
vec2 gn_shadow_and_reach(int light, vec3 position, vec3 normal) {
  vec4 source = gn_read(light, 0), cone = gn_read(light, 1), maps = gn_read(light, 2);
  if (cone.w == 0.0) return vec2(1.0);
  vec3 to_light = source.xyz - position * source.w;
  float len = length(to_light), size = max(abs(normal.x), max(abs(normal.y), abs(normal.z)));
  gn_Point point = gn_Point(position, size > 0.0 ? normalize(normal / size) : to_light / len, source.w,
                            dot(gn_read(light, 4), vec4(position, 1.0)), gn_read(light, 3));
  float reach = clamp(1.5 + 5.0 * dot(point.normal, to_light) / len, 0.0, 1.0);
  if (length(to_light + cone.xyz * len) > cone.w * len || len * maps.z > 1.0) reach = 0.0;
  if (reach == 0.0) return vec2(0.0);
  float visible = reach * gn_test_maps(light, maps, point);
  return vec2(point.style.x == GN_HARD ? step(0.5, visible) : visible, reach);
}

float gn_shadow(int light, vec3 position_from_eye, vec3 face_normal) {
  vec2 both = gn_shadow_and_reach(light, position_from_eye, face_normal);
  return both.x + (1.0 - both.x) * both.y * gn_read(light, 2).w;
}
