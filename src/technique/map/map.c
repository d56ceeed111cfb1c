// Shadow maps: cascades fitted to the surfaces that are expected, and stable ones for the rest.
#include "technique/map/map.h"

#include "shaders.h"

enum { SHOWS_PENUMBRAS = FIRST_PIXEL_OPTION, IS_LAST = SHOWS_PENUMBRAS << 1, EVSM = IS_LAST << 1 };

static const shader FITTED = {"fitted cascades",
                              gn_pixel_vert,
                              gn_fitted_frag,
                              {PIXEL_OPTIONS, "SHOWS_PENUMBRAS", "IS_LAST", "EVSM"},
                              {"surfaces", "gn_maps", "moments"}};
static const shader STABLE = {"stable cascades",
                              gn_pixel_vert,
                              gn_stable_frag,
                              {PIXEL_OPTIONS, "SHOWS_PENUMBRAS"},
                              {"surfaces", "gn_maps"}};
static const shader SHOW_ATLAS = {"show atlas", gn_cover_vert, gn_atlas_frag, {0}, {"gn_maps"}};

draw gn_fitted_draw(const frame_context *frame, light_context light, bool is_last) {
  const light_maps *maps = &light.state->maps;
  draw draw = gn_mask_draw(frame, light, &FITTED,
                           (is_last ? IS_LAST : 0U) | (maps->moments.name ? EVSM : 0U));
  draw.textures[1] = &frame->shared->atlas.depth;
  draw.textures[2] = &maps->moments;
  int32_t corner[2] = {maps->fitted->region.x0, maps->fitted->region.y0};
  if (maps->moments.name) draw.blocks[BLOCK_PASS] = STREAM_BLOCK(frame->gpu, corner);
  return draw;
}

static draw stable_draw(const frame_context *frame, light_context light) {
  draw draw = gn_mask_draw(frame, light, &STABLE, 0);
  draw.textures[1] = &frame->shared->atlas.depth;
  return draw;
}

// A view that waits has foreseen every surface, and a soft light's one draw reads all of its maps.
static bool record_mask(const frame_context *frame, light_context light) {
  bool is_fitted = light.plan->is_fitted,
       reads_stable =
           !is_fitted || !(frame->view->wait_for_gpu || light_is_soft(&light.plan->light));
  if (is_fitted) gn_record_cover(frame->gpu, gn_fitted_draw(frame, light, !reads_stable));
  if (reads_stable) gn_record_cover(frame->gpu, stable_draw(frame, light));
  return true;
}

// In the viewport's lower left corner, as large as it fits.
static void show_region(const frame_context *frame, rect region) {
  rect area = gn_pass_area(frame->gpu);
  double scale = lesser((double)rect_width(area) / rect_width(region),
                        (double)rect_height(area) / rect_height(region));
  float block[4] = {(float)region.x0, (float)region.y0, (float)rect_width(region),
                    (float)rect_height(region)};
  rect viewport = {0, 0, (int)(scale * rect_width(region)), (int)(scale * rect_height(region))};
  gn_record_cover(frame->gpu, (draw){{&SHOW_ATLAS, .blending = BLEND_OVER},
                                     {&frame->shared->atlas.depth},
                                     {[BLOCK_PASS] = STREAM_BLOCK(frame->gpu, block)},
                                     rect_moved(viewport, area.x0, area.y0)});
}

static bool record_debug(const frame_context *frame, light_context light, gn_debug what) {
  table_source maps = gn_table_source(frame->frame, light);
  const map_set *shown = maps.fitted && maps.fitted->count ? maps.fitted : maps.stable;
  if (!shown || rect_is_empty(shown->region) || !frame->shared->atlas.depth.name) return true;
  if (what == GN_DEBUG_ATLAS) show_region(frame, shown->region);
  bool shows_penumbras = what == GN_DEBUG_PENUMBRA && light_is_soft(&light.plan->light);
  if ((what != GN_DEBUG_CASCADES && !shows_penumbras) || !frame->surfaces) return true;
  draw draw = gn_as_debug_view(maps.fitted ? gn_fitted_draw(frame, light, false)
                                           : stable_draw(frame, light));
  draw.pipeline.options |= shows_penumbras ? SHOWS_PENUMBRAS : 0U;
  gn_record_cover(frame->gpu, draw);
  return true;
}

const technique gn_map_technique = {record_mask, record_debug};
