// Covers the panes that have pixels left to answer.
#define VERTEX
#include "screen/pane_cover.glsl"
#include "shadow/common/light.glsl"

void main() {
  hand_on_camera();
  hand_on_light();
  gl_Position = rectangle_corner(open_run());
}
