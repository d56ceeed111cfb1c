// Follows gn_glsl(GN_GLSL_LOOKUP). Light 0 is the sun, and the lamps come after it.
const int LAMPS = 4, FOG_STEPS = 12;

uniform vec4 color, eye, to_sun, lamps[LAMPS];  // A lamp's w is its range.

in vec3 position;
out vec4 picture;

// From GN_GLSL_LOOKUP.
float gn_mask_shadow(int light, vec3 position_from_eye, vec3 face_normal);
float gn_fog_shadow(int light, vec3 position_from_eye);

const vec3 SKY = vec3(0.06, 0.08, 0.14), SUN = vec3(2.0, 1.5, 0.9), LAMP = vec3(0.8, 0.35, 0.0);
const float FOG_DENSITY = 0.015;

vec3 surface_light(vec3 from_eye, vec3 normal) {
  vec3 light = SKY + SUN * max(dot(normal, normalize(to_sun.xyz)), 0.0) * gn_mask_shadow(0, from_eye, normal);
  for (int i = 0; i < LAMPS; i++) {
    vec3 to_lamp = lamps[i].xyz - position;
    float share = max(dot(normal, normalize(to_lamp)), 0.0) * (1.0 - length(to_lamp) / lamps[i].w);
    if (share > 0.0) light += LAMP * share * gn_mask_shadow(1 + i, from_eye, normal);
  }
  return light;
}

// The share of the way to the surface that is in the sun. Each pixel starts at its own offset, which
// turns bands into fine noise.
float sunlit_share(vec3 from_eye) {
  float offset = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))), sum = 0.0;
  for (int i = 0; i < FOG_STEPS; i++) sum += gn_fog_shadow(0, from_eye * (float(i) + offset) / float(FOG_STEPS));
  return sum / float(FOG_STEPS);
}

void main() {
  vec3 from_eye = position - eye.xyz, normal = normalize(cross(dFdx(position), dFdy(position)));
  vec3 fog = SKY + 0.5 * SUN * sunlit_share(from_eye);
  vec3 light = mix(fog, color.rgb * surface_light(from_eye, normal), exp(-FOG_DENSITY * length(from_eye)));
  picture = vec4(sqrt(light), 1.0);  // For a display's gamma.
}
