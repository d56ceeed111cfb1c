#define VERTEX
#include "gl/cover.glsl"
#include "screen/frame.glsl"
#include "shadow/common/light.glsl"
#include "shadow/planar/plane.glsl"

flat out vec4 plane;

void main() {
  hand_on_camera();
  hand_on_light();
  plane = pass.plane;
  gl_Position = cover_corner();
}
