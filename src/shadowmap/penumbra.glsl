// Percentage-closer soft shadows (Fernando, 2005), in layers.
//
// In face space, a blocker hides the light's rim from as far away as the light's size times their
// difference in key: its radius. One map holds one blocker at each texel, and reaches only so far. So
// radii are split into bands, and each is read from a map that suits it, which has left out the
// blockers of wider bands. All bands test the same points of the light, so what they hide adds up
// rightly.
#include "casters/bits.glsl"
#include "shadowmap/filters.glsl"
#include "shadowmap/spheres.glsl"

// One map, as a receiver reads it for one band.
struct gn_Band {
  gn_Probe probe;
  mat2 to_texels;        // From the light's disc, for a radius of 1.
  float radius_per_gap;  // In depth.
  float crease;          // A gap that is smaller is the other side of one.
  float least;           // A penumbra that is narrower is no wider than the hard edge.
  float reach;           // The widest radius that the map serves.
  float low, high;       // The radii that it is for. It tests some beyond them too, so that none leak.
  float widest;          // How far it looks.
};

const float GN_BAND_OVERLAP = 1.5;

// The radius of a blocker at the map's front.
float gn_front_radius(gn_Light light, gn_Probe probe) {
  gn_Map map = probe.map;
  if (map.page_key == 0u) return probe.depth * light.size / map.depth_per_key;
  float w = map.point.w;
  return light.size * map.behind_front / (map.is_lamp ? w * (w - map.behind_front) : 1.0);
}

// Maps are turned differently, so the disc is turned by the receiver's normal. It faces the receiver,
// which stretches it away from the middle of a lamp's face. The last map leaves no caster out.
gn_Band gn_open_band(gn_Light light, gn_Receiver receiver, gn_Map map, bool is_last) {
  const float CREASE_TEXELS = 2.0;
  gn_Probe probe = gn_probe(light, receiver, map, GN_SLACK);
  vec2 uv = (map.point.xy / map.point.w + map.first_texel) * map.texel * light.point.w;
  float stretch = sqrt(1.0 + dot(uv, uv)), texel = max(map.texel.x, map.texel.y);
  vec2 turn = normalize((probe.along_normal + 0.01 * probe.along_sight + vec2(1e-6, 0.0)) * (map.texel / texel));
  mat2 to_face = (mat2(1.0) + outerProduct(uv, uv) / (1.0 + stretch)) * mat2(turn, -turn.y, turn.x);
  float reach = map.reach / stretch;
  return gn_Band(probe, mat2(to_face[0] / map.texel, to_face[1] / map.texel), light.size / map.depth_per_key,
                 CREASE_TEXELS * texel * map.depth_per_key / map.point.w,
                 max(0.35 * probe.texels_per_pixel.x * map.texel.x, 0.6 * texel),
                 is_last ? reach : min(reach, gn_front_radius(light, probe) / GN_BAND_OVERLAP), 0.0, 0.0, 0.0);
}

float gn_radius_at(gn_Band band, vec2 offset) {
  float gap = gn_far_gap(band.probe, band.to_texels * offset);
  return gap > band.crease ? gap * band.radius_per_gap : 0.0;
}

// The blockers' mean radius, each weighted by how much of the light it hides; 0 if there are none.
// Taps crowd towards the middle, where the blockers that touch the surface are. One outside its own
// cone is only a hint, for when the taps inside have missed it.
float gn_find_radius(gn_Light light, gn_Band band, out bool is_hint) {
  vec2 sum = vec2(0.0), hints = sum, direction = light.first_direction;
  for (int i = -1; i < light.searches; i++) {
    float share = max(float(i) + light.phase, 0.0) / float(light.searches);
    float crowding = band.low > 0.0 ? 1.0 : share, away = band.widest * share * crowding;
    float radius = gn_radius_at(band, direction * away);
    float narrowness = band.least / clamp(radius, band.least, band.widest);
    float inside = min((radius + band.least) / max(away, 1e-20), 1.0);
    float weight = float(radius > band.low && radius <= band.high) * (share * crowding * crowding + 1e-4) *
                   narrowness * narrowness;
    vec2 own = vec2(min(radius, band.widest), 1.0) * weight;
    sum += own * step(1.0, inside);
    hints += own * (inside * inside * inside * inside);
    direction = GN_GOLDEN_TURN * direction;
  }
  is_hint = sum.y == 0.0;
  if (is_hint) sum = hints;
  return sum.y > 0.0 ? sum.x / sum.y : 0.0;
}

// Taps lie on a sunflower within the blockers' radius, and each sets the bit of its part of the light.
// A ray passes a blocker that is lower than that radius elsewhere, so that place is tapped too: a
// surface that falls away there, as a floor does beside a wall, hides nothing.
uvec4 gn_find_hidden(gn_Light light, gn_Band band, float radius, bool is_hint) {
  const float LEAST_HEIGHT_KEPT = 0.75;
  float overlap = is_hint ? 1.0 : GN_BAND_OVERLAP;
  uvec4 hidden = uvec4(0u);
  vec2 direction = light.first_direction;
  for (int i = 0; i < light.taps; i++) {
    vec2 point = direction * sqrt((float(i) + light.phase) / float(light.taps));
    float own = gn_radius_at(band, point * radius);
    bool hides = own > band.low / GN_BAND_OVERLAP && own / overlap <= band.high;
    if (hides && max(own, band.least) < LEAST_HEIGHT_KEPT * radius) {
      float there = gn_radius_at(band, point * max(own, band.least));
      hides = there > 0.0 ? there >= LEAST_HEIGHT_KEPT * own : 2.0 * own > radius;
    }
    hidden |= uvec4(equal(ivec4(i >> 5), ivec4(0, 1, 2, 3))) * (uint(hides) << (i & 31));
    direction = GN_GOLDEN_TURN * direction;
  }
  return hidden;
}

float gn_open_share(gn_Light light, uvec4 hidden) {
  return 1.0 - dot(vec4(gn_count_by_byte(hidden) * 0x01010101u >> 24), vec4(1.0)) / float(light.taps);
}

// A search that found nothing may have missed something thin. These taps go as far as any blocker can
// reach, and each stands for its part of its own blocker's disc.
float gn_share_of_thin(gn_Light light, gn_Band band) {
  const float MOST_WEIGHT = 4.0;
  float hidden = 0.0;
  vec2 direction = light.first_direction;
  for (int i = 0; i < light.searches; i++) {
    float away = band.widest * sqrt((float(i) + light.phase) / float(light.searches));
    float own = gn_radius_at(band, direction * away), ratio = band.widest / max(own, band.least);
    hidden += float(away <= own && own <= band.high) * min(ratio * ratio, MOST_WEIGHT);
    direction = GN_GOLDEN_TURN * direction;
  }
  return min(hidden / float(light.searches), 1.0);
}

// The widest radius that any caster can have, by where the cone leaves the box round them all.
float gn_widest_radius(gn_Light light, vec3 position, float w) {
  vec3 way = gn_to_light(light, position), speed = abs(way) - light.size;
  vec3 room = mix(gn_read(light.first + GN_AT_CASTERS + 1).xyz - position,
                  position - gn_read(light.first + GN_AT_CASTERS).xyz, lessThan(way, vec3(0.0)));
  vec3 ends = mix(vec3(1e30), max(room, 0.0) / max(speed, 1e-30), greaterThan(speed, vec3(0.0)));
  float end = min(ends.x, min(ends.y, ends.z));
  if (light.point.w == 0.0) return light.size * end;
  return light.size * min(end, 1.0) / max(w * (1.0 - end), 1e-6 * light.size);
}

int gn_layer_stride(gn_Light light) { return GN_MAP_TEXELS * (light.is_cube ? 6 : 1); }

// Of some stable cascades that hold the point, the coarsest that has two texels to the radius, or else
// the first. Their end if there is none.
int gn_choose_layer(gn_Light light, vec3 position, ivec2 maps, float radius) {
  int chosen = maps.y;
  for (int at = maps.x; at < maps.y; at += gn_layer_stride(light)) {
    vec2 texel = gn_read(at + GN_AT_TEXEL).xy;
    bool suits = texel.x > 0.0 && (chosen == maps.y || 2.0 * max(texel.x, texel.y) <= radius);
    if (suits && gn_place_in_sphere(at, position) < 1.0) chosen = at;
  }
  return chosen;
}

// A search cannot serve radii that are very unlike, so a map may be read for several bands.
void gn_bound_band(inout gn_Band band, float low, float widest, bool is_last) {
  const float MOST_RATIO = 8.0, FIRST_BAND_RATIO = 64.0;
  float end = low > 0.0 ? MOST_RATIO * max(low, 4.0 * band.least) : FIRST_BAND_RATIO * band.least;
  band.low = low;
  band.widest = min(min(end, band.reach), widest);
  band.high = band.widest >= (is_last ? min(band.reach, widest) : widest) ? 1e30 : band.widest;
}

// Reads `map` first if it `is_given`, and then the stable cascades from maps.x to their end at maps.y.
gn_Filtered gn_filter_layers(gn_Light light, gn_Receiver receiver, gn_Map map, bool is_given, ivec2 maps) {
  const int MOST_BANDS = 12;
  gn_Filtered first = GN_UNSHADOWED;
  uvec4 hidden = uvec4(0u);
  float low = 0.0, thin = 0.0;
  for (int i = 0; i < MOST_BANDS && low < 1e30 && (is_given || maps.x < maps.y); i++) {
    if (!is_given) maps.x = gn_choose_layer(light, receiver.position, maps, low);
    if (!is_given) map = gn_read_map(maps.x, gn_point_in_map(maps.x, receiver.position), receiver);
    bool is_last = !is_given && maps.x + gn_layer_stride(light) >= maps.y;
    gn_Band band = gn_open_band(light, receiver, map, is_last);
    gn_bound_band(band, low, gn_widest_radius(light, receiver.position, map.point.w), is_last);
    bool is_spent = !(band.widest < band.reach);
    if ((is_given || maps.x < maps.y) && band.widest > low && gn_is_in_map(map)) {
      band.widest = max(band.widest, band.least);
      bool is_hint;
      float found = gn_find_radius(light, band, is_hint);
      if (found > 0.0) hidden |= gn_find_hidden(light, band, max(found, band.least), is_hint);
      if (found == 0.0 && low == 0.0) thin = gn_share_of_thin(light, band);
      if (found > 0.0 && low == 0.0)
        first = gn_Filtered(gn_open_share(light, hidden), found / (band.probe.texels_per_pixel.x * map.texel.x), 1.0);
    }
    low = max(low, band.high);
    if (!is_given && is_spent) maps.x += gn_layer_stride(light);
    is_given = false;
  }
  float visible = gn_open_share(light, hidden) * (1.0 - thin);
  return gn_Filtered(visible, first.radius, first.visible > 0.0 ? gn_open_share(light, hidden) / first.visible : 1.0);
}
