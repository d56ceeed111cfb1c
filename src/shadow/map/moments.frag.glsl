// The mean and the mean square of the warped depths about each texel.
#include "shadow/map/warp.glsl"

uniform sampler2D atlas;

out vec4 moments;

void main() {
  vec2 uv_per_texel = 1.0 / vec2(textureSize(atlas, 0));
  moments = vec4(0.0);
  for (int i = 0; i < 9; i++) {
    vec2 offset = vec2(i % 3 - 1, i / 3 - 1), weight = 0.5 - 0.25 * abs(offset);
    vec2 warped = warp(textureLod(atlas, (gl_FragCoord.xy + offset) * uv_per_texel, 0.0).r);
    moments += vec4(warped, warped * warped) * (weight.x * weight.y);
  }
}
