// The four texels about a probe, for the filters that only a cascade has.
#include "shadow/map/filter.glsl"

vec4 nearest_gaps(Probe probe) {
  vec2 first = floor(probe.place);
  return gaps_at(probe, first, vec4(0.0, 1.0, 0.0, 1.0), vec4(0.0, 0.0, 1.0, 1.0), four_depths_at(first));
}

float filter_bilinear(Probe probe) { return interpolated(step(nearest_gaps(probe), vec4(0.0)), fract(probe.place)); }
