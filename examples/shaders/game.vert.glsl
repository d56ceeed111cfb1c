layout(location = 0) in vec3 mesh_position;
layout(location = 1) in vec4 mesh_joints;
layout(location = 2) in vec4 mesh_weights;

uniform mat4 clip_from_world, world_from_mesh, joints[5];
uniform bool is_skinned;

out vec3 position;
invariant gl_Position;  // Both passes give a surface the same depth.

void main() {
  mat4 skin = mat4(is_skinned ? 0.0 : 1.0);
  for (int i = 0; is_skinned && i < 4; i++) skin += mesh_weights[i] * joints[int(mesh_joints[i])];
  position = (world_from_mesh * skin * vec4(mesh_position, 1.0)).xyz;
  gl_Position = clip_from_world * vec4(position, 1.0);
}
