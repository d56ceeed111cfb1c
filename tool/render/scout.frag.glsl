#include "render/material.glsl"

in vec3 position;
flat in float number;

out vec4 sighting;

void main() {
  discard_if_cut_out();
  sighting = vec4(number, length(position), 0.0, 0.0);
}
