// The visible share of the light, bounded from the moments of the depths near a texel.
#include "shadowmap/maps.glsl"
#include "shadowmap/warp.glsl"

layout(std140) uniform Pass { ivec2 corner; } pass;  // Of the light's region.

uniform highp usampler2D moments;

// Where two shadows overlap, the bound lets some light through. Up to this share is taken for that.
const float BLEEDING = 0.1;

// Of the mean square: what its rounding may hide.
const float VARIANCE_ERROR = 4e-7;

// Chebyshev's inequality, for the surface where it is nearest the light under the texel's blur.
float bound_light(gn_Probe probe, vec2 texel) {
  vec4 means = uintBitsToFloat(texelFetch(moments, ivec2(texel) - pass.corner, 0));
  float depth = gn_surface_depth(probe, texel) - abs(probe.slope.x) - abs(probe.slope.y);
  vec2 behind = max(warp(depth) - means.xy, 0.0);
  vec2 variance = max(means.zw - means.xy * means.xy, VARIANCE_ERROR * means.zw + 1e-36);
  vec2 bounds = variance / (variance + behind * behind);
  return min(bounds.x, bounds.y);
}

// Bilinear by hand, since each texel needs a depth of its own.
float filter_moments(gn_Probe probe) {
  vec2 first = floor(probe.place);
  float visible = 0.0;
  for (int i = 0; i < 4; i++) {
    vec2 texel = first + vec2(i % 2, i / 2), weight = 1.0 - abs(texel - probe.place);
    visible += weight.x * weight.y * bound_light(probe, texel);
  }
  return clamp((visible - BLEEDING) / (1.0 - BLEEDING), 0.0, 1.0);
}
