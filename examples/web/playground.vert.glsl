layout(location = 0) in vec3 mesh_position;
layout(location = 1) in vec3 mesh_normal;

uniform mat4 clip_from_view, view_from_world, world_from_mesh;

out vec3 position, smooth_normal;
invariant gl_Position;  // Both passes give a surface the same depth.

void main() {
  position = (world_from_mesh * vec4(mesh_position, 1.0)).xyz;
  smooth_normal = mat3(world_from_mesh) * mesh_normal;
  gl_Position = clip_from_view * view_from_world * vec4(position, 1.0);
}
