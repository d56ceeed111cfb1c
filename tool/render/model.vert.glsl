layout(location = 0) in vec3 mesh_position;
layout(location = 1) in vec4 mesh_normal_and_bend;
layout(location = 2) in vec2 mesh_uv;
layout(location = 3) in vec4 mesh_color;
layout(location = 4) in mat3x4 eye_from_mesh_rows;
layout(location = 7) in float instance_number;

uniform mat4 clip_from_eye;
uniform vec3 base_color;

out vec3 position;
out vec4 normal_and_bend;
out vec3 uv_and_alpha;
out vec3 color;
flat out float number, is_perspective;

// By the cofactors, which need no inverse. The sign does not matter, as both sides are drawn.
vec3 turn_normal(vec3 n) {
  mat3 m = transpose(mat3(eye_from_mesh_rows));
  vec3 turned = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * n;
  return turned * inversesqrt(max(dot(turned, turned), 1e-36));
}

void main() {
  position = vec4(mesh_position, 1.0) * eye_from_mesh_rows;
  normal_and_bend = vec4(turn_normal(mesh_normal_and_bend.xyz), mesh_normal_and_bend.w);
  uv_and_alpha = vec3(mesh_uv, mesh_color.a);
  color = base_color * mesh_color.rgb;
  number = instance_number;
  is_perspective = 1.0 - clip_from_eye[3].w;
  gl_Position = clip_from_eye * vec4(position, 1.0);
}
