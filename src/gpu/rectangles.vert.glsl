// Rectangles at a depth of 1 or of 0.
#include "gpu/rectangle.glsl"

void main() {
  gl_Position = vec4(rectangle_corner(), 1.0, 1.0);
#if AT_ZERO
  gl_Position.z = -1.0;
#endif
}
