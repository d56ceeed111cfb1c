// gn_shadow, for hosts' shaders. Every name here starts with gn_ or GN_, and only gn_shadow is theirs
// to use. It tests as shadow/map/probe.glsl does, with no depth buffer to allow for.
//
// A light's row of the table:             A map's row:
//   0 its homogeneous point                 0-3 map_from_eye
//   1 its cone, as light.glsl has it        4 its sphere's centre, and 1 / radius
//   2 first map, maps, 1 / range, through   5 its corner and size in the atlas
//   3 filter, size, pixels, eye's error     6 a texel's size, and the first texel
//   4 a pixel's width, as a plane           7 the light as it was drawn, and depth per key
#ifdef GL_ES
precision highp float;
precision highp int;
#endif

uniform highp sampler2D gn_table, gn_maps, gn_page_index, gn_pages;

const float GN_HARD = 0.0, GN_PENUMBRA = 2.0;
const float GN_BLEND_FROM = 0.9;  // Of a sphere's radius.

struct gn_Point {
  vec3 position, normal;
  float is_lamp, pixel;
  vec4 style;  // Texel 3 of its light's row.
};

struct gn_Probe {
  vec2 place, slope;  // In texels of the atlas.
  float depth;
};

vec4 gn_read(int row, int texel) { return texelFetch(gn_table, ivec2((row & 15) * 8 + texel, row >> 4), 0); }

float gn_gap(gn_Probe probe, vec2 texel) {
  float surface = min(probe.depth + min(dot(probe.slope, texel - probe.place), 0.0), 1.0);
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
float gn_test_map(int row, gn_Point point) {
  const float CURVE_TEXELS = 0.3, DEPTH_ERROR = 5e-7, POSITION_ERROR = 2e-6, GUARD_TEXELS = 6.0;
  mat4 map_from_eye = mat4(gn_read(row, 0), gn_read(row, 1), gn_read(row, 2), gn_read(row, 3));
  vec4 square = gn_read(row, 5), texel = gn_read(row, 6), light = gn_read(row, 7);
  vec3 to_light = light.xyz - point.position * point.is_lamp;
  float len = length(to_light), cosine = dot(point.normal, to_light) / len;
  vec4 in_map = map_from_eye * vec4(point.position, 1.0), normal = map_from_eye * vec4(point.normal, 0.0);
  vec2 texel_width = texel.xy * in_map.w;

  float grazing = clamp(1.0 - cosine / 0.05, 0.0, 1.0);
  vec4 lifted = in_map + normal * (grazing * grazing * 3.0 * min(texel_width.x, texel_width.y));
  vec3 place = lifted.xyz / lifted.w;
  vec2 room = min(place.xy, square.zw - place.xy);
  if (!(min(room.x, room.y) >= GUARD_TEXELS && lifted.w > 0.0)) return 1.0;

  float per_height = step(0.0, cosine) * light.w / (max(cosine, 0.02) * len);
  float error = POSITION_ERROR * length(point.position) + point.style.w;
  gn_Probe probe = gn_Probe(
      square.xy + place.xy - 0.5, (normal.xy + texel.zw * normal.w) * texel.xy * texel.xy * per_height,
      place.z - (error / in_map.w + CURVE_TEXELS * max(texel.x, texel.y)) * per_height - DEPTH_ERROR);
  return gn_filter(probe, point, point.pixel / texel_width, point.style.y / (light.w * texel.xy), square.zw);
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
  if (count == 6 && gn_read(first + 1, 4).w == 0.0 && gn_read(first, 4).w == 0.0) {
    vec3 away = position - gn_read(first, 7).xyz, size = abs(away);
    int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    number = 2 * axis + int(away[axis] < 0.0);
  }
  return number;
}

// Near its sphere's surface a map gives way to the next, and the last one to full light.
float gn_test_maps(vec4 maps, gn_Point point) {
  int row = int(maps.x) + gn_first_holding(maps, point.position), end = int(maps.x + maps.y);
  float hidden = 0.0, weight = 1.0;
  for (int last = min(row + 1, end - 1); row <= last && weight > 0.0; row++) {
    float place = gn_place_in_sphere(row, point.position);
    bool has_next = row == end - 1 || (row < last && gn_place_in_sphere(row + 1, point.position) < 1.0);
    float share = has_next ? clamp((1.0 - place) / (1.0 - GN_BLEND_FROM), 0.0, 1.0) : 1.0;
    hidden += weight * share * (1.0 - gn_test_map(row, point));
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
  float visible = reach * gn_test_maps(maps, point);
  return vec2(point.style.x == GN_HARD ? step(0.5, visible) : visible, reach);
}

float gn_shadow(int light, vec3 position_from_eye, vec3 face_normal) {
  vec2 both = gn_shadow_and_reach(light, position_from_eye, face_normal);
  return both.x + (1.0 - both.x) * both.y * gn_read(light, 2).w;
}
