// Keeps only the surfaces that are further or lower than the guess in geometry/volume_bounds.h.
#include "scene/frame.glsl"

uniform sampler2D farthest;

in vec2 uv;
flat in vec4 lowest;

void main() {
  float nearness = nearness_at(gl_FragCoord.xy);
  bool is_expected = nearness >= textureLod(farthest, uv, 0.0).r &&
                     dot(lowest, vec4(gl_FragCoord.xy, nearness, 1.0)) >= 0.0;
  if (nearness <= 0.0 || is_expected) discard;
}
