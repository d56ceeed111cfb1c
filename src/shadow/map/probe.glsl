// Tests a surface against a map with no bias to set.
//
// Acne comes from comparing a point with a texel that saw the same surface a little way off. Here
// each texel is compared with the surface's plane at that texel's own centre, and what is left is
// rounding, which is known.
//
// Whoever includes this first says how to read the map, as window.glsl does: to_map, depth_at,
// sixteen_about, first_texel, map_texel and depth_per_key.
#include "shadow/common/light.glsl"
#include "shadow/common/surface.glsl"

// Curved surfaces rise above their plane, and stored normals are not exact, by this many texels.
const float CURVE_TEXELS = 0.2;

// A few steps of a float near 1.
const float MAP_DEPTH_ERROR = 5e-7;

// A surface whose slope is unknown may rise by this many pixels under the filter.
const float GUESS_PIXELS = 2.0;

// Where rays settle doubts a false alarm costs only a ray, so little of these is forgiven.
#if DOUBTS
const vec3 SLACK = vec3(0.012, 0.25 * MAP_DEPTH_ERROR, 0.0);
#else
const vec3 SLACK = vec3(CURVE_TEXELS, MAP_DEPTH_ERROR, GUESS_PIXELS);
#endif

// Below this cosine the lift keeps a surface clear of itself, and its slope is not followed.
const float MIN_SLOPE_COSINE = 0.02;
const float MAX_LIFT_TEXELS = 6.0;

// A blocker less than this many texels above the surface may be the surface's own fold.
const float SURE_TEXELS = 1.5;

struct Probe {
  vec2 place;   // In texels, with their centres at whole numbers.
  float depth;  // Less the tolerance.
  vec2 slope;   // Of the surface's depth, per texel.
  float depth_per_texel;  // Of a rise from the surface by a texel's width.
  float cosine;
  vec2 texels_per_pixel;
};

Probe probe_for(Surface surface, vec4 in_map) {
  Probe probe;
  vec3 to_light = to_light_from(surface.position);
#if IS_LAMP
  float len = length(to_light);
#else
  const float len = 1.0;
#endif
  probe.cosine = dot(surface.normal, to_light) / len;
  vec2 texel = map_texel * in_map.w;
  probe.texels_per_pixel = surface.pixel / texel;

  vec4 normal = to_map(vec4(surface.normal, 0.0));
  float lift = min(LIFT_PIXELS * surface.pixel, MAX_LIFT_TEXELS * min(texel.x, texel.y));
  vec4 lifted = in_map + normal * (grazing_lift(probe.cosine) * lift);
  lifted.xyz *= 1.0 / lifted.w;
  probe.place = lifted.xy - 0.5;

  // For any light, the surface's plane is key = (n.u_axis u + n.v_axis v + ...) / (n.to_light).
  float per_height = depth_per_key / (max(probe.cosine, MIN_SLOPE_COSINE) * len);
  per_height *= step(0.0, probe.cosine);
#if IS_LAMP
  normal.xy += first_texel() * normal.w;
#endif
  probe.slope = normal.xy * map_texel * (map_texel * per_height);
  probe.depth_per_texel = max(map_texel.x, map_texel.y) * per_height;
  float error = surface.error + (surface.is_guess ? SLACK.z * surface.pixel : 0.0);
  probe.depth = lifted.z - error / in_map.w * per_height - SLACK.x * probe.depth_per_texel - SLACK.y;
  return probe;
}

// The plane never moves the test away from the light, or the two sides of an inside corner would
// shade each other.
float surface_depth_at(Probe probe, vec2 texel) {
  return min(probe.depth + min(dot(probe.slope, texel - probe.place), 0.0), 1.0);
}

// How far the texel is in front of the surface.
float gap_at(Probe probe, vec2 texel) { return surface_depth_at(probe, texel) - depth_at(texel); }

// The same for four depths, at these steps from a texel.
vec4 gaps_at(Probe probe, vec2 texel, vec4 across, vec4 up, vec4 depths) {
  vec4 rise = dot(probe.slope, texel - probe.place) + probe.slope.x * across + probe.slope.y * up;
  return min(probe.depth + min(rise, 0.0), 1.0) - depths;
}

// 1 if the texel does not shade the surface.
float test_texel(Probe probe, vec2 texel) { return step(gap_at(probe, texel), 0.0); }

// How much less of a gap SLACK forgives than it would without rays to fall back on.
float unforgiven(Probe probe) {
  return (CURVE_TEXELS - SLACK.x) * probe.depth_per_texel + MAP_DEPTH_ERROR - SLACK.y;
}
