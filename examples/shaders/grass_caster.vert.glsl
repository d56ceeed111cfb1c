#include "shaders/blade.glsl"

vec4 gn_caster_position(vec3 position_in_mesh);  // From GN_GLSL_CASTER.

void main() { gl_Position = gn_caster_position(blade_position()); }
