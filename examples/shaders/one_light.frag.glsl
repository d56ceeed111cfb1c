uniform vec4 color, light_color;
uniform vec4 light;  // Homogeneous. All zeros for ambient light.

in vec3 position;
out vec4 picture;

void main() {
  vec3 normal = normalize(cross(dFdx(position), dFdy(position)));
  vec3 to_light = light.xyz - position * light.w;
  picture =
      color * light_color * (light == vec4(0.0) ? 1.0 : max(dot(normal, normalize(to_light)), 0.0));
}
