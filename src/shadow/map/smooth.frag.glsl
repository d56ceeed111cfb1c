// Averages a 3x3 block of penumbra.glsl's results, over the pixels that see the same surface.
#include "screen/frame.glsl"

uniform sampler2D rough;

out vec4 mask;

// Opposite neighbours are on the pixel's own surface if their middle is this many pixels from it.
const float SAME_SURFACE_PIXELS = 0.5;

vec2 rough_at(vec2 pixel) { return textureLod(rough, pixel / camera.size, 0.0).rg; }

void main() {
  vec2 pixel = gl_FragCoord.xy, own = rough_at(pixel);
#if ONLY_SHARP
  // A quick first pass, for the pixels that stay as they are.
  if (own.g > 0.0) discard;
  mask = vec4(own.r);
#else
  float nearness = nearness_at(pixel);
  vec4 point = unproject(nearness);
  float nearness_per_pixel = pixel_per_w / length(step_at(point.xyz / point.w, eye_from_screen[2]));
  float tolerance = SAME_SURFACE_PIXELS * nearness_per_pixel + depth_error.y;
  vec2 sum = vec2(own.r, 1.0);
  for (int i = 0; i < 4; i++) {
    vec2 offset = vec2(i % 3 - 1, i / 3 - 1), a = rough_at(pixel + offset),
         b = rough_at(pixel - offset);
    float middle = 0.5 * (nearness_at(pixel + offset) + nearness_at(pixel - offset));
    float weight = abs(middle - nearness) <= tolerance ? min(own.g, min(a.g, b.g)) : 0.0;
    sum += vec2(a.r + b.r, 2.0) * weight;
  }
  mask = vec4(nearness > 0.0 ? sum.x / sum.y : 1.0);
#endif
}
