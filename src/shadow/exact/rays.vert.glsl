#define VERTEX
#include "gl/cover.glsl"
#include "scene/frame.glsl"
#include "shadow/common/light.glsl"
#include "shadow/exact/pools.glsl"

void main() {
  hand_on_camera();
  hand_on_light();
  hand_on_pools();
  gl_Position = cover_corner();
}
