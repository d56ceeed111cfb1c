// What hosts use in their own shaders.
#include "api/context.h"
#include "geometry/flatten.h"
#include "shaders.h"

const char *gn_glsl(gn_glsl_part part) {
  switch (part) {
    case GN_GLSL_SHADOW_MATRIX: return gn_shadow_matrix_part;
    case GN_GLSL_LOOKUP: return gn_lookup_part;
    case GN_GLSL_CASTER: return gn_host_caster_part;
  }
  return NULL;
}

void gn_shadow_matrix(const float *plane, const float *light, float *flat_from_world) {
  if (!plane || !light || !flat_from_world) return;
  vec4 p = vec4_from(vec3_from_floats(plane), -plane[3]),
       l = vec4_from(vec3_from_floats(light), light[3]);
  mat4 m = mat4_flatten(vec4_dot(p, l) < 0 ? vec4_scale(p, -1) : p, l);
  mat4_store(&m, (float(*)[4])flat_from_world);
}
