// What each pixel shows, in floats.
#include "render/material.glsl"
#include "render/normals.glsl"

flat in float number;

layout(location = 0) out vec4 point_and_instance;
layout(location = 1) out vec4 normal;

void main() {
  vec3 face = find_face_normal();
  discard_if_cut_out();
  point_and_instance = vec4(position, number);
#if SMOOTH
  normal = vec4(find_smooth_normal(face), 0.0);
#else
  normal = vec4(face, 0.0);
#endif
}
