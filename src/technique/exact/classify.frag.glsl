// Answers the pixels that a map shows to be wholly lit or wholly dark.
#define GN_HAS_CASCADES 1
#define GN_HAS_PAGES 0
#include "technique/pixel.glsl"
#include "shadowmap/fitted.glsl"

const float NEEDS_RAY = -1.0;

// A false alarm costs only a ray, so little is forgiven.
const vec2 SLACK = vec2(0.012, 1.25e-7);

// A blocker less than this many texels above the surface may be the surface's own fold.
const float SURE_TEXELS = 4.0;

// Texels that are larger than this many pixels can hide a gap that shows.
const float MOST_TEXEL_PIXELS = 8.0;

vec2 span_of(vec4 v) {
  return vec2(min(min(v.x, v.y), min(v.z, v.w)), max(max(v.x, v.y), max(v.z, v.w)));
}

float height_at(gn_Probe probe, vec2 texel) {
  return gn_plane_depth(probe, texel) - gn_depth_at(probe.map, texel);
}

// The heights at the corners of the box round the pixel's footprint.
vec4 heights_round_footprint(Pixel p, int map, gn_Probe probe) {
  vec4 point = probe.map.point;
  vec2 reach = vec2(0.0);
  for (int axis = 0; axis < 2; axis++) {
    vec4 side = gn_to_map(map, vec4(footprint_side(p.surface, axis), 0.0));
    reach += 0.5 * abs(side.xy - point.xy * (side.w / point.w)) / point.w;
  }
  reach = min(reach, 0.5 * GN_GUARD_TEXELS - 1.0);
  vec2 low = floor(probe.place - reach), high = floor(probe.place + reach) + 1.0;
  return vec4(height_at(probe, low), height_at(probe, vec2(high.x, low.y)),
              height_at(probe, vec2(low.x, high.y)), height_at(probe, high));
}

// What is thinner than a texel may be missing from the map, but its edges are in the one beside it.
bool has_thin_edge(int map, gn_Probe probe) {
  vec2 first = floor(probe.place);
  vec4 edges = gn_four_depths_at(probe.map, first + vec2(gn_read(map + GN_AT_SERVED).y, 0.0));
  return span_of(gn_four_heights(probe, first, edges)).y >
         -SURE_TEXELS * probe.depth_per_texel - GN_SLACK.y;
}

float classify(Pixel p) {
  vec4 point;
  int map = find_fitted(p.light, p.receiver, point);
  if (map < 0) return NEEDS_RAY;
  gn_Receiver receiver = p.receiver;
  receiver.error = p.surface.error;
  gn_Probe probe = gn_probe(p.light, receiver, gn_read_map(map, point, receiver), SLACK);
  vec2 first = floor(probe.place),
       heights = span_of(gn_four_heights(probe, first, gn_four_depths_at(probe.map, first)));
#if !HARD
  vec2 wide = span_of(heights_round_footprint(p, map, probe));
  heights = vec2(min(heights.x, wide.x), max(heights.y, wide.y));
#endif
  if (MOST_TEXEL_PIXELS * min(probe.texels_per_pixel.x, probe.texels_per_pixel.y) < 1.0)
    return NEEDS_RAY;
  if (heights.x > SURE_TEXELS * probe.depth_per_texel + GN_SLACK.y) return 0.0;
  return heights.y <= 0.0 && !has_thin_edge(map, probe) ? 1.0 : NEEDS_RAY;
}

void main() {
  Pixel p = own_pixel();
  float visible = p.receiver.unshadowed > 0.0 ? classify(p) : 0.0;
#if SHOWS
  if (visible != NEEDS_RAY) discard;
  result = vec4(1.0, 0.0, 0.6, 1.0);
#else
  if (visible == NEEDS_RAY) discard;
  write_visibility(p, visible);
#endif
}
