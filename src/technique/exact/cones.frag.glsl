// Answers a pixel from the sparse cones round it, or else by its own, unless that takes too many steps.
#if LOW_QUALITY
#define GN_ROWS 8
#elif HIGH_QUALITY
#define GN_ROWS 32
#else
#define GN_ROWS 16
#endif
#include "technique/exact/penumbra.glsl"

uniform highp usampler2D sparse;

bool is_too_near(gn_Triangle t) { return false; }

// Below 0 unless all four serve, and are in the pixel's plane.
float interpolate(Pixel p) {
  const float SAME_SURFACE_PIXELS = 0.25;
  ivec2 place = ivec2(gl_FragCoord.xy), first = place / SPARSE_STRIDE;
  vec2 share = vec2(place - SPARSE_STRIDE * first) / float(SPARSE_STRIDE);
  float sum = 0.0;
  bool serves = true;
  for (int i = 0; i < 4; i++) {
    ivec2 step = ivec2(i % 2, i / 2), corner = min(SPARSE_STRIDE * (first + step), ivec2(camera.size) - 1);
    uint count = texelFetch(sparse, first + step, 0)[int(gn_read(GN_AT_MASK).w)];
    vec3 apart = seen_at(vec2(corner) + 0.5, z_at(corner)).position - p.surface.seen.position;
    serves = serves && count > 0u &&
             abs(dot(apart, p.surface.normal)) <= SAME_SURFACE_PIXELS * p.surface.seen.pixel + p.surface.error;
    vec2 weights = mix(1.0 - share, share, vec2(step));
    sum += weights.x * weights.y * float(int(count) - 1) / 65534.0;
  }
  return serves ? sum : -1.0;
}

void main() {
  const int MOST_STEPS = 1024;
  Pixel p = own_pixel();
  float visible = p.receiver.unshadowed > 0.0 ? interpolate(p) : 0.0;
  if (visible < 0.0) {
    aim_cone(p);
    visible = trace_cone(p, MOST_STEPS);
  }
  if (visible < 0.0) discard;
  write_visibility(p, visible);
}
