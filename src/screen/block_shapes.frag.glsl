// Reduces a block of pixels to its shape.
#include "screen/blocks.glsl"
#include "screen/frame.glsl"
#include "screen/history.glsl"

out vec4 shape;

const int COUNT = BLOCK_PIXELS * BLOCK_PIXELS;

// The most that a plane's pixels may stray, as a share of its slope and of a pixel's width.
const float STRAY_SHARE = 0.25;

vec2 offset_of(int i) { return vec2(i % BLOCK_PIXELS, i / BLOCK_PIXELS) - BLOCK_REACH; }

// By least squares. The sums are of differences, which floats keep whole.
vec4 fit_plane(float pixels[COUNT]) {
  const vec3 SQUARES = vec3(16.0, 20.0, 20.0);
  vec3 plane = vec3(0.0);
  for (int i = 0; i < COUNT; i++) plane += (pixels[i] - pixels[0]) * vec3(1.0, offset_of(i));
  plane /= SQUARES;
  float stray = 0.0;
  for (int i = 0; i < COUNT; i++)
    stray = max(stray, abs(pixels[i] - pixels[0] - dot(plane, vec3(1.0, offset_of(i)))));
  float middle = pixels[0] + plane.x;
  return vec4(-middle, plane.yz, stray + 1.2e-7 * middle);
}

vec2 span_of(float nearness) { return nearness > 0.0 ? vec2(nearness) : NO_SPAN; }

vec4 find_spans(float pixels[COUNT]) {
  vec2 whole = NO_SPAN;
  for (int i = 0; i < COUNT; i++) whole = join_spans(whole, span_of(pixels[i]));
  vec4 spans = vec4(NO_SPAN, NO_SPAN);
  for (int i = 0; i < COUNT; i++) spans = add_to_its_half(spans, span_of(pixels[i]), whole);
  return spans;
}

void main() {
#if ONLY_DUE
  if (!is_due(own_hash_and_age().a)) discard;
#endif
  vec2 middle = gl_FragCoord.xy * float(BLOCK_PIXELS), last = camera.size - 0.5;
  float pixels[COUNT];
  for (int i = 0; i < COUNT; i++) pixels[i] = nearness_at(min(middle + offset_of(i), last));
  vec4 plane = fit_plane(pixels), point = eye_from_screen * vec4(middle, -plane.x, 1.0);
  float per_pixel = pixel_per_w / length(step_at(point.xyz / point.w, eye_from_screen[2]));
  bool is_close = plane.w <= STRAY_SHARE * (abs(plane.y) + abs(plane.z) + per_pixel);
  shape = is_close && spans_of(plane).x > 0.0 ? plane : find_spans(pixels);
}
