// Shows a draft of tint.glsl's, or a depth texture.
#include "shadow/common/tint.glsl"

uniform sampler2D shown;

in vec2 uv;
out vec4 color;

void main() {
  vec2 texel = textureLod(shown, uv, 0.0).rg;
#if SHOWS_DEPTH
  color = vec4(texel.r < 1.0 ? vec3(1.0 - 0.85 * texel.r) : vec3(0.0, 0.05, 0.15), 1.0);
#else
  if (abs(texel.g - 0.5) > 0.01) discard;
  vec3 hue = clamp(abs(fract(texel.r + vec3(0.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0, 0.0, 1.0);
  color = vec4(texel.r == WHITE_TINT ? vec3(1.0) : hue, 0.4);
#endif
}
