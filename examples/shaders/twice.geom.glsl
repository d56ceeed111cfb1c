// Emits each triangle as it is, and again flattened onto the floor.
layout(triangles) in;
layout(triangle_strip, max_vertices = 6) out;

uniform mat4 clip_from_world;

in vec3 position[];
flat out vec3 color;

const vec4 LIGHT = vec4(10.0, 10.0, 0.0, 1.0);
const vec4 FLOOR = vec4(0.0, 1.0, 0.0, 0.0);

// The plane is where dot(plane, point) is 0. gn_glsl offers a general one, gn_shadow_matrix.
mat4 flatten(vec4 plane, vec4 light) {
  return mat4(dot(plane, light)) - outerProduct(light, plane);
}

void emit(mat4 transform, vec3 shade) {
  for (int i = 0; i < 3; i++) {
    color = shade;
    gl_Position = clip_from_world * transform * vec4(position[i], 1.0);
    EmitVertex();
  }
  EndPrimitive();
}

void main() {
  vec3 normal = normalize(cross(position[1] - position[0], position[2] - position[0]));
  float diffuse = max(dot(normal, normalize(LIGHT.xyz - position[0])), 0.0);
  emit(mat4(1.0), vec3(0.9, 0.35, 0.2) * (0.35 + 0.75 * diffuse));
  emit(flatten(FLOOR, LIGHT), vec3(0.25));  // Opaque, so overlaps are no darker.
}
