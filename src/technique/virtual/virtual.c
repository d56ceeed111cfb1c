// Virtual shadow maps: levels of pages, of which only those that pixels need are drawn, and those
// last (Lefohn, Sengupta and Owens, "Resolution-Matched Shadow Maps", 2007). paging.c draws them.
#include "shaders.h"
#include "technique/technique.h"

static const shader PAGED = {"virtual map",
                             gn_pixel_vert,
                             gn_paged_frag,
                             {PIXEL_OPTIONS},
                             {"surfaces", "gn_page_index", "gn_pages", "gn_maps"}};

static draw paged_draw(const frame_context *frame, light_context light) {
  draw draw = gn_mask_draw(frame, light, &PAGED, 0);
  draw.textures[1] = &frame->pages->index;
  draw.textures[2] = &frame->pages->depths;
  draw.textures[3] = &frame->shared->atlas.depth;
  return draw;
}

static bool record_mask(const frame_context *frame, light_context light) {
  gn_record_cover(frame->gpu, paged_draw(frame, light));
  return true;
}

static bool record_debug(const frame_context *frame, light_context light, gn_debug what) {
  if (what == GN_DEBUG_PAGES)
    gn_record_cover(frame->gpu, gn_as_debug_view(paged_draw(frame, light)));
  return true;
}

const technique gn_virtual_technique = {record_mask, record_debug};
