// Covers the viewport at the light's own depth, which table.h explains.
#include "gpu/cover.glsl"
#include "shadowmap/table.glsl"
#include "shadowmap/light.glsl"

#if SHOWS
out vec2 uv;
#endif

void main() {
  gl_Position = cover_corner(gn_read(GN_AT_MASK).z);
#if SHOWS
  uv = 0.5 * gl_Position.xy + 0.5;
#endif
}
