// The mean and the mean square of the warped depths about each texel.
#include "shadowmap/warp.glsl"

layout(std140) uniform Pass { ivec2 corner; } pass;  // Of the light's region.

uniform sampler2D gn_maps;

out uvec4 bits;

void main() {
  vec4 moments = vec4(0.0);
  for (int i = 0; i < 9; i++) {
    ivec2 offset = ivec2(i % 3 - 1, i / 3 - 1);
    ivec2 texel =
        clamp(ivec2(gl_FragCoord.xy) + pass.corner + offset, ivec2(0), textureSize(gn_maps, 0) - 1);
    vec2 weight = 0.5 - 0.25 * abs(vec2(offset)), warped = warp(texelFetch(gn_maps, texel, 0).r);
    moments += vec4(warped, warped * warped) * (weight.x * weight.y);
  }
  bits = floatBitsToUint(moments);
}
