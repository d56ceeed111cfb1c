#define NEEDS_GL_43
#define GN_HAS_CASCADES SOFT
#define GN_HAS_PAGES 1
#include "technique/pixel.glsl"
#include "shadowmap/pages.glsl"
#include "shadowmap/penumbra.glsl"

#if SHOWS
// Pages are outlined by a gap in their tint.
void main() {
  Pixel p = own_pixel();
  int level;
  gn_Map map = gn_paged_map(p.light, p.receiver, level);
  vec2 place = map.point.xy / map.point.w, page = floor(place / float(GN_PAGE_TEXELS));
  vec2 within = (place - page * float(GN_PAGE_TEXELS)) * map.texel * map.point.w / p.receiver.pixel;
  uint found =
      p.surface.z > 0.0 && map.page_key != 0u ? gn_find_page(map.page_key, page) : GN_NO_PAGE;
  if (found == GN_NO_PAGE || min(within.x, within.y) < 1.5) discard;
  show_hue(numbered_hue(level));
  if ((found & GN_JUST_DRAWN) != 0u) result.rgb = vec3(1.0);
}
#else
void main() {
  const float MOST_BLUR_TEXELS = 4.0;
  Pixel p = own_pixel();
  gn_Filtered filtered = GN_UNSHADOWED;
  if (p.receiver.unshadowed > 0.0) {
    int level;
    gn_Map map = gn_paged_map(p.light, p.receiver, level);
#if SOFT
    filtered = gn_filter_layers(p.light, p.receiver, map, map.page_key != 0u, gn_find_stable(p.light, p.receiver.position));
#else
    if (map.page_key != 0u)
      filtered = gn_filter(p.light, gn_probe(p.light, p.receiver, map, GN_SLACK), MOST_BLUR_TEXELS);
#endif
  }
  write_penumbra(p, filtered.visible, filtered.radius, filtered.wider);
}
#endif
