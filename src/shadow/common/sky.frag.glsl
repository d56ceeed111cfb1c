#include "screen/frame.glsl"

out vec4 mask;

void main() { mask = vec4(nearness_at(gl_FragCoord.xy) <= 0.0); }
