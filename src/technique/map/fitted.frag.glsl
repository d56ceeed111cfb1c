#define GN_HAS_CASCADES 1
#define GN_HAS_PAGES 0
#include "technique/pixel.glsl"
#include "shadowmap/evsm.glsl"
#include "shadowmap/fitted.glsl"
#include "shadowmap/penumbra.glsl"
#include "technique/map/show.glsl"

gn_Filtered test_fitted(Pixel p, int map, vec4 point) {
  const float MOST_BLUR_TEXELS = 4.0;
  gn_Probe probe = gn_probe(p.light, p.receiver, gn_read_map(map, point, p.receiver), GN_SLACK);
#if EVSM
  return gn_Filtered(filter_moments(probe), 0.0, 1.0);
#else
  return gn_filter(p.light, probe, MOST_BLUR_TEXELS);
#endif
}

void main() {
  Pixel p = own_pixel();
  gn_Filtered filtered = GN_UNSHADOWED;
  vec4 point;
  int map = needs_map(p) ? find_fitted(p.light, p.receiver, point) : -1;
#if SOFT
  if (needs_map(p))
    filtered = gn_filter_layers(p.light, p.receiver, gn_read_map(max(map, 0), point, p.receiver), map >= 0,
                                gn_find_stable(p.light, p.receiver.position));
#else
#if !IS_LAST
  if (map < 0 && needs_map(p)) discard;
#endif
  if (map >= 0) filtered = test_fitted(p, map, point);
#endif
  write_or_show(p, filtered, map < 0 ? -1 : (map - first_of_face(0)) / FITTED_TEXELS);
}
