// The shadows of up to four lights, one to a channel.
#include "render/material.glsl"

uniform int light_count;

in vec3 position;
flat in float is_perspective;

out vec4 masks;

float gn_shadow(int light, vec3 position_from_eye, vec3 face_normal);

void main() {
  vec3 face = cross(normalize(dFdx(position)), normalize(dFdy(position)));
  if (dot(face, position) * is_perspective > 0.0) face = -face;
  discard_if_cut_out();
  vec4 lit = vec4(1.0);
  int i = 0;  // Under a for loop, older llvmpipes would pay for one light more than there is.
  do lit[i] = gn_shadow(i, position, face);
  while (++i < light_count);
  masks = lit;
}
