// For hosts' shaders. Only gn_shadow, gn_colored_shadow, gn_mask_shadow and gn_fog_shadow are theirs to use.
#ifdef GL_ES
precision highp float;
precision highp int;
#endif
#define GN_HAS_CASCADES 1
#define GN_HAS_PAGES 0
#define GN_ROWS 16

#include "shadowmap/glass_array.glsl"

uniform uvec4 gn_lights[32];  // Each light's place in the table, in 16 bits.

vec4 gn_read(int texel) { return uintBitsToFloat(gn_heap_texel(texel)); }

#include "shadowmap/seen.glsl"
#include "shadowmap/stable.glsl"

#ifdef GN_WITHOUT_GLASS
vec3 gn_through_glass(gn_Light light, gn_Receiver receiver, float visible) { return vec3(visible); }
#else
#include "shadowmap/glass.glsl"
#endif

// A light that was not drawn has texels of zeros.
gn_Light gn_bound_light(int number) {
  uvec4 words = gn_lights[number >> 3];
  uvec2 pair = (number & 4) == 0 ? words.xy : words.zw;
  return gn_read_light(int(((number & 2) == 0 ? pair.x : pair.y) >> 16 * (number & 1) & 0xFFFFu));
}

// The host's position is off by its rounding, and by how far the rasteriser has moved its vertices.
struct gn_Point {
  vec3 position, normal;
  float pixel, error;
};

gn_Point gn_host_point(gn_Light light, vec3 position, vec3 normal) {
  const float POSITION_ERROR = 2e-6;
  vec2 errors = gn_read(light.first + GN_AT_KIND).zw;
  float pixel = abs(dot(gn_read(light.first + GN_AT_PIXEL), vec4(position, 1.0)));
  float size = max(abs(normal.x), max(abs(normal.y), abs(normal.z)));
  return gn_Point(position, size > 0.0 ? normalize(normal / size) : vec3(0.0), pixel,
                  POSITION_ERROR * length(position) + errors.x + 2.0 * errors.y * pixel);
}

// Any surface may be a facet of a smooth shape.
vec4 gn_from_broad_maps(gn_Light light, gn_Point p) {
  const float UNKNOWN_BEND = 0.15;
  gn_Receiver receiver = gn_receive(light, p.position, p.normal, p.pixel, p.error, UNKNOWN_BEND, 0.0);
  if (receiver.unshadowed == 0.0) return vec4(0.0);
  float arriving = gn_arriving(light, receiver, gn_test_stable(light, receiver).visible);
  return gn_mask_values(light, receiver, gn_through_glass(light, receiver, arriving));
}

// A surface that the camera sees takes its mask, unless that lacks what is asked for.
vec4 gn_look_up(int light, vec3 position_from_eye, vec3 face_normal, bool is_colored) {
  gn_Light source = gn_bound_light(light);
  if (source.cone.w == 0.0) return vec4(1.0);
  if (!gn_is_in_range(source, position_from_eye)) return vec4(0.0);
  gn_Point p = gn_host_point(source, position_from_eye, face_normal);
  vec4 own = gn_read(source.first + GN_AT_LAYER);
  bool lacks_color = is_colored && own.w == 0.0 && gn_read(source.first + GN_AT_GLASS).x > 0.0;
  if (own.z >= 0.0 && !lacks_color && p.normal != vec3(0.0) && gn_read(source.first + GN_AT_PARTIAL).w == 0.0) {
    gn_Match match = gn_match_pixel(p.position, p.normal, p.pixel, p.error);
    if (match.mismatch <= 1.0) return gn_mask_at(source.first, match.pixel);
  }
  return gn_from_broad_maps(source, p);
}

float gn_shadow(int light, vec3 position_from_eye, vec3 face_normal) {
  return gn_look_up(light, position_from_eye, face_normal, false).a;
}

vec3 gn_colored_shadow(int light, vec3 position_from_eye, vec3 face_normal) {
  return gn_look_up(light, position_from_eye, face_normal, true).rgb;
}

float gn_mask_shadow(int light, vec3 position_from_eye, vec3 face_normal) {
  gn_Light source = gn_bound_light(light);
  if (source.cone.w == 0.0 || gn_read(source.first + GN_AT_LAYER).z < 0.0) return 1.0;
  gn_Point p = gn_host_point(source, position_from_eye, face_normal);
  return gn_mask_at(source.first, gn_match_pixel(p.position, p.normal, p.pixel, p.error).pixel).a;
}

bool gn_is_hidden_in(int map, vec3 position) {
  vec4 point = gn_point_in_map(map, position), area = gn_read(map + GN_AT_AREA);
  vec3 place = point.xyz / point.w;
  bool is_inside = point.w > 0.0 && all(greaterThan(place.xy, vec2(0.0))) && all(lessThan(place.xy, area.zw));
  return is_inside && texelFetch(gn_maps, ivec2(area.xy + place.xy), 0).r < min(place.z, 1.0);
}

// A soft light's fine maps leave the casters that are far towards it to its last.
float gn_fog_shadow(int light, vec3 position_from_eye) {
  gn_Light source = gn_bound_light(light);
  if (source.cone.w == 0.0) return 1.0;
  if (!gn_is_in_range(source, position_from_eye)) return 0.0;
  ivec2 maps = gn_find_stable(source, position_from_eye);
  int stride = gn_layer_stride(source), to_last = (maps.y - 1 - maps.x) / stride * stride;
  int step = source.edge == GN_SOFT && to_last > 0 ? to_last : maps.y;
  bool is_hidden = false;
  for (int map = maps.x; map < maps.y && !is_hidden; map += step) is_hidden = gn_is_hidden_in(map, position_from_eye);
  return is_hidden ? source.transparency : 1.0;
}
