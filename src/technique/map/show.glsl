// Answers a pixel, or shows its cascade or its penumbra.
#include "shadowmap/filters.glsl"
#include "technique/pixel.glsl"

void write_or_show(Pixel p, gn_Filtered filtered, int cascade) {
#if SHOWS && SHOWS_PENUMBRAS
  if (!(p.receiver.unshadowed > 0.0) || (filtered.radius < 0.0 && filtered.visible == 1.0)) discard;
  show_hue(PINK_HUE);
#elif SHOWS
  if (cascade < 0 || !(p.surface.z > 0.0)) discard;
  show_hue(numbered_hue(cascade));
#else
  write_penumbra(p, filtered.visible, filtered.radius, filtered.wider);
#endif
}

// A view of the cascades also tints the surfaces that face away.
bool needs_map(Pixel p) {
#if SHOWS
  return p.surface.z > 0.0;
#else
  return p.receiver.unshadowed > 0.0;
#endif
}
