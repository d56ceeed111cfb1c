#include "screen/frame.glsl"

in vec4 clip;
flat in vec4 line_color;
out vec4 color;

// A silhouette lies in its surface, so it is hidden only by what is clearly nearer all around it.
void main() {
  vec3 seen = 0.5 * clip.xyz / clip.w + 0.5;
  float farthest = 1.0;
  for (int i = 0; i < 4; i++)
    farthest = min(farthest, nearness_at(seen.xy * camera.size + vec2(i & 1, i >> 1) * 2.0 - 1.0));
  if (seen.z < 0.995 * farthest) discard;
  color = line_color;
}
