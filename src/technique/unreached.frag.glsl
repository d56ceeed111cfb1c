// Answers the sky, and the surfaces that a lamp does not reach. It is far cheaper than the draws that
// it spares those pixels.
#include "technique/pixel.glsl"

void main() {
  float z = z_at(ivec2(gl_FragCoord.xy));
  if (z > 0.0 && gn_is_in_range(gn_read_light(0), seen_at(gl_FragCoord.xy, z).position)) discard;
#if RESOLVED && !SHOWS
  result = uvec4(0u);
#else
  result = vec4(z <= 0.0);
#endif
}
