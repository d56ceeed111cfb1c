#include "shaders/blade.glsl"

uniform mat4 clip_from_world;

out vec3 position;
invariant gl_Position;

void main() {
  position = blade_position();
  gl_Position = clip_from_world * vec4(position, 1.0);
}
