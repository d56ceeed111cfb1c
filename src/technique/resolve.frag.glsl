// Makes a mask of a light's visibility: joins a soft light's interleaved samples, and lets the light
// through any glass.
#undef RESOLVED
#define RESOLVED 0
#include "technique/pixel.glsl"

#if GLASS
#if SOFT
#define GN_ROWS 16
#else
#define GN_ROWS 8
#endif
#include "shadowmap/glass.glsl"
#endif

uniform highp usampler2D penumbras;

// Opposite neighbours are on the pixel's own surface if their middle is this many pixels from it.
const float SAME_SURFACE_PIXELS = 0.5;

// The visible share, how freely it may be smoothed, and the surface's z.
vec3 rough_at(ivec2 offset) {
  ivec2 place = clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), ivec2(camera.size) - 1);
  uint bytes = texelFetch(penumbras, place, 0)[int(gn_read(GN_AT_MASK).w)];
  return vec3(vec2(bytes & 255u, bytes >> 8) / 255.0, z_at(place));
}

// The mean of a 3x3 block, over the pixels that see the same surface.
float smoothed(Pixel p, vec3 own) {
  float tolerance = (SAME_SURFACE_PIXELS * p.surface.seen.pixel + p.surface.error) /
                    length(p.surface.seen.nearer);
  vec2 sum = vec2(own.x, 1.0);
  for (int i = 0; i < 4 && own.y > 0.0; i++) {
    ivec2 offset = ivec2(i % 3 - 1, i / 3 - 1);
    vec3 a = rough_at(offset), b = rough_at(-offset);
    float weight = abs(0.5 * (a.z + b.z) - own.z) <= tolerance ? min(own.y, min(a.y, b.y)) : 0.0;
    sum += vec2(a.x + b.x, 2.0) * weight;
  }
  return sum.x / sum.y;
}

void main() {
  Pixel p = own_pixel();
  vec3 own = rough_at(ivec2(0));
  vec3 arriving = vec3(gn_arriving(p.light, p.receiver, p.light.edge == GN_SOFT ? smoothed(p, own) : own.x));
#if GLASS
  arriving = gn_through_glass(p.light, p.receiver, arriving.r);
#endif
  vec4 values = p.surface.z > 0.0 ? gn_mask_values(p.light, p.receiver, arriving) : vec4(1.0);
#if !COLORED
  values = values.aaaa;
#endif
  write_mask(values);
}
