#define GN_HAS_CASCADES 1
#define GN_HAS_PAGES 0
#include "technique/pixel.glsl"
#include "shadowmap/stable.glsl"
#include "technique/map/show.glsl"

void main() {
  Pixel p = own_pixel();
  gn_Filtered filtered = GN_UNSHADOWED;
  if (needs_map(p)) filtered = gn_test_stable(p.light, p.receiver);
  write_or_show(p, filtered,
                (gn_find_stable(p.light, p.receiver.position).x - GN_LIGHT_TEXELS) / GN_MAP_TEXELS);
}
