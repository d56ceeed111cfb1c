// For the vertex shaders that gn_draw_panes runs.
#include "screen/frame.glsl"
#include "screen/panes.glsl"

uniform sampler2D pane_runs;

// For gn_draw_rectangles: this vertex's corner of a rectangle of pixels, which may be empty.
vec4 rectangle_corner(vec4 rectangle) {
  int corner = gl_VertexID % 6;
  bvec2 is_high = bvec2(corner & 1, corner >= 2 && corner != 3);
  vec2 pixel = mix(rectangle.xy, max(rectangle.xy, rectangle.zw), is_high);
  return vec4(2.0 * pixel / camera.size - 1.0, 0.0, 1.0);
}

ivec2 own_run() {
  int number = gl_VertexID / 6, runs_per_row = textureSize(pane_runs, 0).x;
  return ivec2(number % runs_per_row, number / runs_per_row);
}

vec4 pixels_of_run(vec2 ends) {
  vec2 columns = floor(255.0 * ends + 0.5), rows = vec2(own_run().y) + vec2(0.0, 1.0);
  return min(vec4(columns, rows).xzyw * vec2(pane_pixels(ivec2(camera.size))).xyxy, camera.size.xyxy);
}

vec4 open_run() { return pixels_of_run(texelFetch(pane_runs, own_run(), 0).xy); }
vec4 unsettled_run() { return pixels_of_run(texelFetch(pane_runs, own_run(), 0).zw); }
