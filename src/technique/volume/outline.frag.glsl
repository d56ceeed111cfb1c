#include "surface/surface.glsl"

in vec4 clip;
flat in vec4 line_color;
out vec4 color;

// A silhouette lies in its surface, so it is hidden only by what is clearly nearer all around it.
void main() {
  vec3 seen = vec3(0.5 * clip.xy / clip.w + 0.5, clip.z / clip.w);
  float farthest = 1.0;
  for (int i = 0; i < 4; i++) {
    vec2 place = seen.xy * camera.size + vec2(i & 1, i >> 1) * 2.0 - 1.0;
    farthest = min(farthest, z_at(ivec2(clamp(place, vec2(0.0), camera.size - 0.5))));
  }
  if (seen.z < 0.995 * farthest) discard;
  color = line_color;
}
