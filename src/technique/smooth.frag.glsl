// Averages a 3x3 block of penumbra results, over the pixels that see the same surface.
#include "technique/pixel.glsl"

uniform highp usampler2D penumbras;

// Opposite neighbours are on the pixel's own surface if their middle is this many pixels from it.
const float SAME_SURFACE_PIXELS = 0.5;

// The visible share, how freely it may be smoothed, and the surface's z.
vec3 rough_at(ivec2 offset) {
  ivec2 place = clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), ivec2(camera.size) - 1);
  uint bytes = texelFetch(penumbras, place, 0)[int(gn_read(GN_AT_MASK).w)];
  return vec3(vec2(bytes & 255u, bytes >> 8) / 255.0, z_at(place));
}

void main() {
  Pixel p = own_pixel();
  vec3 own = rough_at(ivec2(0));
  float tolerance = (SAME_SURFACE_PIXELS * p.surface.seen.pixel + p.surface.error) /
                    length(p.surface.seen.nearer);
  vec2 sum = vec2(own.x, 1.0);
  for (int i = 0; i < 4 && own.y > 0.0; i++) {
    ivec2 offset = ivec2(i % 3 - 1, i / 3 - 1);
    vec3 a = rough_at(offset), b = rough_at(-offset);
    float weight = abs(0.5 * (a.z + b.z) - own.z) <= tolerance ? min(own.y, min(a.y, b.y)) : 0.0;
    sum += vec2(a.x + b.x, 2.0) * weight;
  }
  write_visibility(p, sum.x / sum.y, 0.0);
}
