#define VERTEX
#include "screen/pane_cover.glsl"
#include "shadow/common/light.glsl"
#include "shadow/exact/pools.glsl"

void main() {
  hand_on_camera();
  hand_on_light();
  hand_on_pools();
  gl_Position = rectangle_corner(open_run());
}
