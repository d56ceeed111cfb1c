// Answers the pixels, or whole blocks of them, from their pages, with the filters of shadow/map.
#include "shadow/virtual/page_window.glsl"
// After the window that they read through.
#include "shadow/common/tint.glsl"
#include "shadow/map/filter.glsl"
#include "shadow/map/penumbra.glsl"
#include "shadow/map/sweep.glsl"
#include "shadow/virtual/wish.glsl"

out vec4 mask;

// Pages are outlined by a gap in their tint.
vec4 show_page(Probe probe, int level) {
  vec2 page = floor((probe.place + 0.5) / float(PAGE_TEXELS));
  vec2 within = (probe.place + 0.5 - page * float(PAGE_TEXELS)) / probe.texels_per_pixel;
  float hue = page_at(page).z > 0.5 ? WHITE_TINT : numbered_tint(level);
  return tint(min(within.x, within.y) < 1.5 ? NO_TINT : hue);
}

// Opens the level that a surface wants, and returns its point in that level's map space.
vec4 open_for(Surface surface, out Wish wish, out int level) {
#if CUBE
  int number = cube_face(to_light_from(surface.position), 0.0);
  Face face = read_face(number);
#else
  const int number = 0;
  Face face = only_face;
#endif
  vec4 in_face = face.from_eye * vec4(surface.position, 1.0);
#if !IS_LAMP
  in_face.w = 1.0;
#endif
  vec4 settings = texel_pixels_bias_levels_pool;
  wish = wish_at(face, in_face, surface.pixel, settings.x);
  level = int(min(wish.level + settings.y, settings.z - 1.0));
  return open_level(face, number, level, in_face);
}

void main() {
  Wish wish;
  int level;
#if BY_BLOCKS
  Block block = block_of(own_shape());
  float answer = sweep_answer(sweep_for(block, open_for(block.surface, wish, level)));
  mask = vec4(lacks_page ? NO_ANSWER : answer);
#else
  float nearness = nearness_at(gl_FragCoord.xy);
  Surface surface = surface_at(nearness);
  Probe probe = probe_for(surface, open_for(surface, wish, level));
  if (!(wish.outside <= GUARD_TEXELS)) readable = vec4(1.0, 1.0, 0.0, 0.0);
  if (nearness <= 0.0) discard;
#if SHOWS
  mask = wish.outside <= 0.0 && page_at(floor(probe.place / float(PAGE_TEXELS))).w > 0.0 ? show_page(probe, level) : tint(NO_TINT);
#elif SOFT
  mask = rough_penumbra(probe, surface, Source(pass.light_size, wish.reach, 1e30));
#else
  mask = mask_value(filter_edge(probe, pass.filter_pixels), probe.cosine);
#endif
#endif
}
