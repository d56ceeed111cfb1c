#define VERTEX
#include "gl/cover.glsl"
#include "scene/frame.glsl"

void main() {
  hand_on_camera();
  gl_Position = cover_corner();
}
