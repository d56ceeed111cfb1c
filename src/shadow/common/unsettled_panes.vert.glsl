// Covers the panes that have anything to write.
#define VERTEX
#include "screen/pane_cover.glsl"
#include "shadow/common/light.glsl"

out vec2 uv;

void main() {
  hand_on_camera();
  hand_on_light();
  gl_Position = rectangle_corner(unsettled_run());
  uv = 0.5 * gl_Position.xy + 0.5;
}
