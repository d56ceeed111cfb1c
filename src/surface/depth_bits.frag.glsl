// The bits of each depth as four bytes, lowest first.
#include "surface/host_depth.glsl"

out vec4 bytes;

void main() {
  bytes =
      vec4(uvec4(floatBitsToUint(host_depth_at(ivec2(gl_FragCoord.xy)))) >> uvec4(0, 8, 16, 24) &
           0xFFu) /
      255.0;
}
