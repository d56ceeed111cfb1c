// Each instance of the cube is drawn out into a blade of grass, which leans in the wind.
layout(location = 0) in vec3 mesh_position;

uniform float seconds;

const int ACROSS = 7;
const float GAP = 0.4, WIDTH = 0.16, LEAN = 0.4;

vec3 blade_position() {
  vec2 root = GAP * (vec2(gl_InstanceID % ACROSS, gl_InstanceID / ACROSS) - 0.5 * float(ACROSS - 1));
  float height = mesh_position.y + 0.5, lean = LEAN * sin(2.0 * seconds + root.x + root.y);
  vec2 offset = WIDTH * (1.0 - height) * mesh_position.xz * vec2(1.0, 0.2);
  return vec3(root.x + offset.x + lean * height, height, root.y + offset.y);
}
