// One rectangle for each band of the screen in which the cascade has pixels.
#define VERTEX
#include "scene/frame.glsl"
#include "shadow/common/light.glsl"
#include "shadow/map/cascade.glsl"

void main() {
  hand_on_camera();
  hand_on_light();
  hand_on_cascade();
  vec4 band = cascade.bands[gl_InstanceID];
  vec2 pixel = mix(band.xy, band.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));
  gl_Position = vec4(2.0 * pixel / camera.size - 1.0, 0.0, 1.0);
}
