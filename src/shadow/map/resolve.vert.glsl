// Covers the part of each band of the screen in which the cascade has pixels.
#define VERTEX
#include "screen/pane_cover.glsl"
#include "shadow/common/light.glsl"
#include "shadow/map/cascade.glsl"

#if BY_BLOCKS
// Fragments along a rectangle's diagonal are shaded twice, so it should not be a few blocks high.
vec4 own_rectangle() {
  const int BANDS_PER_BLOCK_BAND = 4;  // As in resolve.c.
  vec4 whole = vec4(camera.size, 0.0, 0.0);
  for (int i = 0; i < BANDS_PER_BLOCK_BAND; i++) {
    vec4 band = cascade.bands[gl_VertexID / 6 * BANDS_PER_BLOCK_BAND + i];
    if (band.z > band.x) whole = vec4(min(whole.xy, band.xy), max(whole.zw, band.zw));
  }
  return whole;
}
#else
vec4 own_rectangle() {
  vec4 run = open_run(), band = cascade.bands[own_run().y];
  return vec4(max(run.xy, band.xy), min(run.zw, band.zw));
}
#endif

void main() {
  hand_on_camera();
  hand_on_light();
  hand_on_cascade();
  gl_Position = rectangle_corner(own_rectangle());
}
