layout(location = 0) in vec3 mesh_position;
layout(location = 1) in vec4 mesh_normal_and_bend;
layout(location = 2) in vec2 mesh_uv;
layout(location = 3) in vec4 mesh_color;
layout(location = 4) in mat3x4 eye_from_mesh_rows;
layout(location = 7) in vec2 number_and_first_joint;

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

#if SKINNED
layout(location = 8) in vec4 mesh_joints;
layout(location = 9) in vec4 mesh_weights;

uniform highp sampler2D joint_rows;

const int JOINTS_ACROSS = 512;

mat3x4 weighted_joint(int k) {
  int joint = int(number_and_first_joint.y) + int(mesh_joints[k]);
  ivec2 at = ivec2(joint % JOINTS_ACROSS * 3, joint / JOINTS_ACROSS);
  return mesh_weights[k] * mat3x4(texelFetch(joint_rows, at, 0),
                                  texelFetch(joint_rows, at + ivec2(1, 0), 0),
                                  texelFetch(joint_rows, at + ivec2(2, 0), 0));
}
#endif

void main() {
  vec3 point = mesh_position, normal = mesh_normal_and_bend.xyz;
#if SKINNED
  mat3x4 rows = weighted_joint(0) + weighted_joint(1) + weighted_joint(2) + weighted_joint(3);
  point = vec4(point, 1.0) * rows;
  normal = vec4(normal, 0.0) * rows;
#endif
  position = vec4(point, 1.0) * eye_from_mesh_rows;
  normal_and_bend = vec4(turn_normal(normal), mesh_normal_and_bend.w);
  uv_and_alpha = vec3(mesh_uv, mesh_color.a);
  color = base_color * mesh_color.rgb;
  number = number_and_first_joint.x;
  is_perspective = 1.0 - clip_from_eye[3].w;
  gl_Position = clip_from_eye * vec4(position, 1.0);
}
