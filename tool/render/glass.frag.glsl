// What glass lets through to the camera, or the light that it scatters and reflects itself.
#include "render/material.glsl"

uniform vec3 glazing;  // Its opacity, its transmission, and 1 if its alpha blends.
uniform float opaque_from;

in vec3 position;
in vec4 normal_and_bend;
in vec3 color;

out vec4 picture;

const vec3 SKY = vec3(0.72, 0.8, 0.9);
const float LEAST_REFLECTANCE = 0.04, SCATTERED = 0.6, GAMMA = 2.2;

void main() {
  vec4 texel = vec4(1.0);
#if TEXTURED
  texel = texture(base_texture, uv_and_alpha.xy);
  texel.a = textureLod(base_texture, uv_and_alpha.xy, 0.0).a;
#endif
  vec3 face = cross(normalize(dFdx(position)), normalize(dFdy(position))), normal = normal_and_bend.xyz;
  float facing = abs(dot(normalize(dot(normal, normal) > 1e-8 ? normal : face), normalize(position)));
  float alpha = texel.a * uv_and_alpha.z;
  if (alpha >= opaque_from) discard;
  float opacity = glazing.x * (glazing.z > 0.0 ? alpha : step(cutoff, alpha));
  vec3 albedo = color * pow(texel.rgb, vec3(GAMMA));
  float reflectance = mix(LEAST_REFLECTANCE, 1.0, pow(max(1.0 - facing, 0.0), 5.0));
#if SHINES
  vec3 own = mix(pow(SCATTERED * albedo, vec3(1.0 / GAMMA)), SKY * reflectance, glazing.y);
  picture = vec4(own * opacity, opacity * reflectance);
#else
  vec3 passed = 1.0 - opacity * (1.0 - glazing.y * albedo);
  picture = vec4(pow(max(passed, 0.0), vec3(1.0 / mix(1.0, GAMMA, glazing.y))), 1.0 - dot(passed, vec3(1.0 / 3.0)));
#endif
}
