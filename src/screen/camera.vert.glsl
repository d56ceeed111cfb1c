#define VERTEX
#include "gl/cover.glsl"
#include "screen/frame.glsl"

void main() {
  hand_on_camera();
  gl_Position = cover_corner();
}
