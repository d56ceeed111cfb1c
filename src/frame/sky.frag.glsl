#include "surface/surface.glsl"

out vec4 mask;

void main() { mask = vec4(z_at(ivec2(gl_FragCoord.xy)) <= 0.0); }
