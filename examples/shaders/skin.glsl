// A limb of cubes, one for each instance, that two bones bend.
layout(location = 0) in vec3 mesh_position;

uniform mat4 lower_bone, upper_bone;

const float SLICES = 24.0, LENGTH = 3.0, WIDTH = 0.4;

vec3 skinned_position() {
  float height = (mesh_position.y + 0.5 + float(gl_InstanceID)) / SLICES;
  vec4 at_rest = vec4(WIDTH * mesh_position.x, LENGTH * height, WIDTH * mesh_position.z, 1.0);
  return mix(lower_bone * at_rest, upper_bone * at_rest, smoothstep(0.3, 0.7, height)).xyz;
}
