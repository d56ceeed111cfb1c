// Darkens the surfaces whose count is not zero. The stencil test finds them if it holds the count.
#include "technique/pixel.glsl"

#if READS_COUNTS
uniform sampler2D counts;
#endif

void main() {
#if READS_COUNTS
  if (abs(texelFetch(counts, ivec2(gl_FragCoord.xy), 0).r) < 0.5) discard;
#endif
  write_visibility(own_pixel(), 0.0);
}
