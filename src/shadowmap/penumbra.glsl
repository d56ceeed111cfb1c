// Percentage-closer soft shadows (Fernando, 2005), in layers.
//
// In face space, a blocker hides the light's rim from as far away as the light's size times their
// difference in key: its radius. One map holds one blocker at each texel, and reaches only so far. So
// radii are split into bands, and each is read from a map that suits it, which has left out the
// blockers of wider bands. All bands test the same points of the light, so what they hide adds up
// rightly.
#include "shadowmap/filters.glsl"
#include "shadowmap/spheres.glsl"

struct gn_Band {
  float low, high;  // Of the radii that it is for. It tests some beyond them too, so that none leak.
  float least;      // A penumbra that is narrower is no wider than the hard edge.
  float widest;     // How far it looks.
};

const float GN_BAND_OVERLAP = 1.5;

// What rises only a few texels is the other side of a crease.
float gn_radius_at(gn_Light light, gn_Probe probe, vec2 offset) {
  const float CREASE_TEXELS = 2.0;
  float gap = gn_far_gap(probe, offset / probe.map.texel);
  float texel = max(probe.map.texel.x, probe.map.texel.y) * probe.map.depth_per_key / probe.map.point.w;
  return gap > CREASE_TEXELS * texel ? gap * (light.size / probe.map.depth_per_key) : 0.0;
}

// The blockers' mean radius, each weighted by how much of the light it hides; 0 if there are none.
// Taps crowd towards the middle, where the blockers that touch the surface are. One outside its own
// cone counts only a little, as a hint of what the taps inside may have missed.
float gn_find_radius(gn_Light light, gn_Probe probe, gn_Band band) {
  vec2 sum = vec2(0.0), direction = light.first_direction;
  for (int i = -1; i < light.searches; i++) {
    float share = max(float(i) + light.phase, 0.0) / float(light.searches);
    float crowding = band.low > 0.0 ? 1.0 : share, away = band.widest * share * crowding;
    float radius = gn_radius_at(light, probe, direction * away), wide = clamp(radius, band.least, band.widest);
    float inside = min((radius + band.least) / max(away, 1e-20), 1.0);
    float weight = float(radius > band.low && radius <= band.high) * (share * crowding * crowding + 1e-4) *
                   (band.least * band.least / (wide * wide));
    weight *= inside < 1.0 ? 0.01 * inside * inside * inside * inside : 1.0;
    sum += vec2(min(radius, band.widest), 1.0) * weight;
    direction = GN_GOLDEN_TURN * direction;
  }
  return sum.y > 0.0 ? sum.x / sum.y : 0.0;
}

// Taps lie on a sunflower within the blockers' radius, and each sets the bit of its part of the light.
uvec4 gn_find_hidden(gn_Light light, gn_Probe probe, gn_Band band, float radius) {
  const float MOST_RADII_AWAY = 2.0;
  uvec4 hidden = uvec4(0u);
  vec2 direction = light.first_direction;
  for (int i = 0; i < light.taps; i++) {
    float away = radius * sqrt((float(i) + light.phase) / float(light.taps));
    float own = gn_radius_at(light, probe, direction * away);
    bool hides = own > band.low / GN_BAND_OVERLAP && own / GN_BAND_OVERLAP <= band.high &&
                 away <= MOST_RADII_AWAY * own + band.least;
    hidden |= uvec4(equal(ivec4(i >> 5), ivec4(0, 1, 2, 3))) * (uint(hides) << (i & 31));
    direction = GN_GOLDEN_TURN * direction;
  }
  return hidden;
}

// A search that found nothing may have missed something thin. These taps go as far as any blocker can
// reach, and each stands for its part of its own blocker's disc.
float gn_share_of_thin(gn_Light light, gn_Probe probe, gn_Band band) {
  const float MOST_WEIGHT = 4.0;
  float hidden = 0.0;
  vec2 direction = light.first_direction;
  for (int i = 0; i < light.searches; i++) {
    float away = band.widest * sqrt((float(i) + light.phase) / float(light.searches));
    float own = gn_radius_at(light, probe, direction * away), ratio = band.widest / max(own, band.least);
    hidden += float(away <= own && own <= band.high) * min(ratio * ratio, MOST_WEIGHT);
    direction = GN_GOLDEN_TURN * direction;
  }
  return min(hidden / float(light.searches), 1.0);
}

// The widest radius that any caster can have, by where the cone leaves the box round them all.
float gn_widest_radius(gn_Light light, gn_Receiver receiver, float w) {
  vec3 way = gn_to_light(light, receiver.position), low = gn_read(light.first + GN_AT_CASTERS).xyz;
  vec3 room = mix(gn_read(light.first + GN_AT_CASTERS + 1).xyz - receiver.position, receiver.position - low,
                  lessThan(way, vec3(0.0)));
  vec3 ends = mix(vec3(1e30), max(room, 0.0) / max(abs(way) - light.size, 1e-30), greaterThan(abs(way), vec3(light.size)));
  float end = min(ends.x, min(ends.y, ends.z));
  return light.point.w > 0.0 ? light.size * min(end, 1.0) / max(w * (1.0 - end), 1e-6 * light.size) : light.size * end;
}

// The radius of a blocker at the map's front.
float gn_front_radius(gn_Light light, gn_Probe probe) {
  gn_Map map = probe.map;
  if (map.page_key == 0u) return probe.depth * light.size / map.depth_per_key;
  float w = map.point.w;
  return light.size * map.behind_front / (map.is_lamp ? w * (w - map.behind_front) : 1.0);
}

// The coarsest stable cascade from `at` on that holds the point, and has two texels to the radius; or
// else the first that holds it.
int gn_choose_layer(gn_Light light, vec3 position, int at, int end, float radius) {
  int chosen = end;
  for (; at < end; at += GN_MAP_TEXELS * (light.is_cube ? 6 : 1)) {
    vec2 texel = gn_read(at + GN_AT_TEXEL).xy;
    bool suits = texel.x > 0.0 && (chosen == end || 2.0 * max(texel.x, texel.y) <= radius);
    if (suits && gn_place_in_sphere(at, position) < 1.0) chosen = at;
  }
  return chosen;
}

// Reads `map` first if it `is_given`, and then the stable cascades from maps.x to their end at maps.y.
gn_Filtered gn_filter_layers(gn_Light light, gn_Receiver receiver, gn_Map map, bool is_given, ivec2 maps) {
  const int MOST_BANDS = 8;
  const float MOST_BAND_RATIO = 8.0;
  int stride = GN_MAP_TEXELS * (light.is_cube ? 6 : 1);
  uvec4 hidden = uvec4(0u);
  float low = 0.0, widest = 1e30, thin = 0.0, narrowest = -1.0;
  for (int i = 0; i < MOST_BANDS && low < widest && (is_given || maps.x < maps.y); i++) {
    if (!is_given) maps.x = gn_choose_layer(light, receiver.position, maps.x, maps.y, low);
    if (!is_given) map = gn_read_map(maps.x, gn_point_in_map(maps.x, receiver.position), receiver);
    bool is_last = !is_given && maps.x + stride >= maps.y, exists = is_given || maps.x < maps.y;
    gn_Probe probe = gn_probe(light, receiver, map, GN_SLACK);
    float pixel = probe.texels_per_pixel.x * map.texel.x, least = max(0.35 * pixel, 0.6 * max(map.texel.x, map.texel.y));
    widest = gn_widest_radius(light, receiver, map.point.w);
    float limit = is_last ? map.reach : min(map.reach, gn_front_radius(light, probe) / GN_BAND_OVERLAP);
    float high = min(low > 0.0 || (is_last && map.reach > 64.0 * least) ? min(limit, MOST_BAND_RATIO * max(low, 4.0 * least)) : limit, widest);
    bool is_spent = high >= limit;
    if (exists && high > low && gn_is_in_map(map)) {
      gn_Band band = gn_Band(low, high >= widest || (is_last && is_spent) ? 1e30 : high, least, max(high, least));
      float found = gn_find_radius(light, probe, band);
      if (found > 0.0) hidden |= gn_find_hidden(light, probe, band, max(found, least));
      if (found > 0.0 && narrowest < 0.0) narrowest = found / pixel;
      if (found == 0.0 && low == 0.0) thin = gn_share_of_thin(light, probe, band);
    }
    low = max(low, high);
    if (!is_given && is_spent) maps.x += stride;
    is_given = false;
  }
  hidden -= hidden >> 1 & 0x55555555u;
  hidden = (hidden & 0x33333333u) + (hidden >> 2 & 0x33333333u);
  hidden = ((hidden + (hidden >> 4)) & 0x0F0F0F0Fu) * 0x01010101u >> 24;
  return gn_Filtered((1.0 - dot(vec4(hidden), vec4(1.0)) / float(light.taps)) * (1.0 - thin), narrowest);
}
