// Follows gn_glsl(GN_GLSL_LOOKUP).
uniform vec4 color, eye, to_suns[2], sun_colors[2];

in vec3 position;
out vec4 picture;

float gn_shadow(int light, vec3 position_from_eye, vec3 face_normal);  // From GN_GLSL_LOOKUP.

void main() {
  vec3 normal = normalize(cross(dFdx(position), dFdy(position))), light = vec3(0.25);
  for (int i = 0; i < 2; i++)
    light += sun_colors[i].rgb * max(dot(normal, normalize(to_suns[i].xyz)), 0.0) *
             gn_shadow(i, position - eye.xyz, normal);
  picture = vec4(color.rgb * light, color.a);
}
