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

// What write_penumbra wrote, and the surface's z.
vec4 rough_at(ivec2 offset) {
  ivec2 place = clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), ivec2(camera.size) - 1);
  uvec3 bits = uvec3(texelFetch(penumbras, place, 0)[int(gn_read(GN_AT_MASK).w)]) >> uvec3(0, 8, 10);
  return vec4(vec3(bits & uvec3(255, 3, 63)) / vec3(255.0, 3.0, 63.0), z_at(place));
}

// The mean of a 3x3 block, over the pixels that see the same surface.
float smoothed(Pixel p, vec4 own) {
  float tolerance = (SAME_SURFACE_PIXELS * p.surface.seen.pixel + p.surface.error) /
                    length(p.surface.seen.nearer);
  vec2 narrow = vec2(own.x, 1.0), wide = vec2(own.z, 1.0) * max(own.x, 1e-3);
  for (int i = 0; i < 4; i++) {
    ivec2 offset = ivec2(i % 3 - 1, i / 3 - 1);
    vec4 a = rough_at(offset), b = rough_at(-offset);
    if (abs(0.5 * (a.w + b.w) - own.w) > tolerance) continue;
    narrow += vec2(a.x + b.x, 2.0) * min(own.y, min(a.y, b.y));
    wide += vec2(a.z, 1.0) * a.x + vec2(b.z, 1.0) * b.x;
  }
  return narrow.x / narrow.y * wide.x / wide.y;
}

void main() {
  Pixel p = own_pixel();
  vec4 own = rough_at(ivec2(0));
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
