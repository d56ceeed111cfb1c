// Tests a surface against a cascade with no bias to set.
//
// Acne comes from comparing a point with a texel that saw the same surface a little way off. Here
// each texel is compared with the surface's plane at that texel's own centre, and what is left is
// rounding, which is known.
#include "shadow/common/light.glsl"
#include "shadow/common/surface.glsl"
#include "shadow/map/cascade.glsl"

uniform sampler2D atlas;
uniform sampler2D cells;

const float CELLS = 64.0;         // As in geometry/cascade.h.
const float GUARD_TEXELS = 20.0;  // So is this.

// Curved surfaces rise above their plane, and stored normals are not exact, by this many texels.
const float CURVE_TEXELS = 0.4;

// A few steps of a float near 1.
const float MAP_DEPTH_ERROR = 5e-7;

// Where light grazes or misses a facet, it is tested from above itself, by enough to see past the
// facets beside it. The lift grows from nothing at GRAZING_COSINE to the full amount at 0.
const float GRAZING_COSINE = 0.05;
const float MIN_SLOPE_COSINE = 0.02;
const float LIFT_PIXELS = 5.0;
const float MAX_LIFT_TEXELS = 10.0;

struct Probe {
  vec2 place;   // In texels, with their centres at whole numbers.
  float depth;  // Less the tolerance.
  vec2 slope;   // Of the surface's depth, per texel.
  float cosine;
  vec2 texels_per_pixel;
};

// Whether the cascade holds every caster that can shade the point, which is homogeneous.
bool cascade_covers(vec4 in_map) {
  vec3 point = in_map.xyz / in_map.w;
  vec2 room = min(point.xy, cascade.size - point.xy);
  if (!(in_map.w > 0.0 && min(room.x, room.y) >= GUARD_TEXELS && point.z > 0.0)) return false;
  ivec2 cell = ivec2(point.xy / cascade.size * CELLS) + ivec2(0, cascade.first_cell_row);
  return point.z <= texelFetch(cells, cell, 0).r;
}

Probe probe_for(Surface surface, vec4 in_map) {
  Probe probe;
  vec3 to_light = to_light_from(surface.position);
  float len = length(to_light);
  probe.cosine = dot(surface.normal, to_light) / len;
  vec2 texel = cascade.texel * in_map.w;
  probe.texels_per_pixel = surface.pixel / texel;

  float grazing = clamp(1.0 - probe.cosine / GRAZING_COSINE, 0.0, 1.0);
  float lift = min(LIFT_PIXELS * surface.pixel, MAX_LIFT_TEXELS * min(texel.x, texel.y));
  vec4 lifted = in_map + cascade.map_from_eye * vec4(surface.normal * grazing * grazing * lift, 0.0);
  probe.place = lifted.xy / lifted.w - 0.5;

  // The surface's plane is key = (n.u_axis u + n.v_axis v + ...) / (n.to_light), for any light.
  float per_height = cascade.depth_per_key / (max(probe.cosine, MIN_SLOPE_COSINE) * len);
  per_height *= step(0.0, probe.cosine);
  vec2 tilt = vec2(dot(surface.normal, cascade.u_step), dot(surface.normal, cascade.v_step));
  probe.slope = tilt * per_height;
  float tolerance = surface.error / in_map.w + CURVE_TEXELS * max(cascade.texel.x, cascade.texel.y);
  probe.depth = lifted.z / lifted.w - tolerance * per_height - MAP_DEPTH_ERROR;
  return probe;
}

// 1 if the texel does not shade the surface. The plane never moves the test away from the light,
// or the two sides of an inside corner would shade each other.
float test_texel(Probe probe, vec2 texel) {
  float surface = probe.depth + min(dot(probe.slope, texel - probe.place), 0.0);
  return step(min(surface, 1.0), texelFetch(atlas, cascade.corner + ivec2(texel), 0).r);
}
