layout(location = 0) in vec3 mesh_position;

uniform mat4 clip_from_world, world_from_mesh;

out vec3 position;
invariant gl_Position;  // Every pass gives a surface the same depth.

void main() {
  position = (world_from_mesh * vec4(mesh_position, 1.0)).xyz;
  gl_Position = clip_from_world * vec4(position, 1.0);
}
