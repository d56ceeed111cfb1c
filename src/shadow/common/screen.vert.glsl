#define VERTEX
#include "gl/cover.glsl"
#include "screen/frame.glsl"
#include "shadow/common/light.glsl"

void main() {
  hand_on_camera();
  hand_on_light();
  gl_Position = cover_corner();
}
