#include "api/gl/gl_context.h"

#include "shadow/statistics.h"
#include "shadow/traced_masks.h"
#include "shadow/uploads.h"

bool gn_gl_open(gn_context *gn, const gn_context_desc *desc, bool *is_software) {
  gl_side *gl = NEW(&gn->host, gl_side, 1);
  if (!gl || !gn_device_create(&gl->device, &gn->host, desc->get_proc, desc->max_gl_level)) {
    gn_free(&gn->host, gl);
    return false;
  }
  gl->restores_state = !desc->skip_state_restore;
  gn->gl = gl;
  gn->policy.level = gl->device.level;
  gn->max_size = (uint32_t)gl->device.max_size;
  gn->snap_pixels = ldexp(1, -gl->device.subpixel_bits);
  *is_software = gn_device_is_software(&gl->device);
  return true;
}

void gn_gl_close(gn_context *gn) {
  gn_renderer_destroy(&gn->gl->device, &gn->gl->renderer);
  gn_device_destroy(&gn->gl->device);
  gn_free(&gn->host, gn->gl);
}

void gn_gl_describe(const gn_context *gn, gn_context_info *info) {
  info->gpu_bytes = gn->gl->device.bytes;
  info->mesh_gpu_bytes = gn_uploaded_bytes(&gn->scene) + gn_renderer_mesh_bytes(&gn->gl->renderer);
}

void gn_gl_release_mesh(gn_context *gn, mesh *mesh) { gn_release_uploads(&gn->gl->device, mesh); }

bool gn_gl_open_view(gn_context *gn, api_view *view) {
  view->drawn = NEW(&gn->host, struct view, 1);
  if (view->drawn) view->drawn->desc = view->desc;
  return view->drawn;
}

void gn_gl_close_view(gn_context *gn, api_view *view) {
  if (view->drawn) gn_renderer_release_view(&gn->gl->device, &gn->gl->renderer, view->drawn);
  gn_free(&gn->host, view->drawn);
}

api_view *gn_find_gl_view(gn_context *gn, gn_view handle) {
  return REQUIRE(gn->gl, &gn->host, GN_ERROR_NEEDS_GL,
                 "The call draws with GL, and the context has none")
             ? find_view(gn, handle)
             : NULL;
}

void gn_enter_gl(gn_context *gn, saved_state *saved) {
  gn_state_enter(&gn->gl->device, gn->gl->restores_state ? saved : NULL);
}

// A context that is lost during a call makes it fail in some other way first.
bool gn_leave_gl(gn_context *gn, bool succeeded) {
  gn_state_leave(&gn->gl->device);
  if (!succeeded && gn->host.last_error != GN_ERROR_CONTEXT_LOST) gn_check_context(&gn->gl->device);
  return succeeded;
}

bool gn_gl_find_mask(const api_view *view, uint64_t light_id, gn_mask *out) {
  const view_light *entry = view_drawn_light(view->drawn, light_id);
  if (!entry || entry->mask == NO_MASK) return false;
  *out = (gn_mask){.texture = view->drawn->masks.values.name,
                   .layer = entry->mask / MASKS_PER_LAYER,
                   .channel = entry->mask % MASKS_PER_LAYER,
                   .technique = entry->technique,
                   .backend = entry->is_traced ? GN_BACKEND_CPU : GN_BACKEND_GL};
  return true;
}

bool gn_gl_read_mask(gn_context *gn, const api_view *view, const gn_mask *mask, uint8_t *out) {
  saved_state saved;
  if (!gn_check_context(&gn->gl->device)) return false;
  gn_enter_gl(gn, &saved);
  return gn_leave_gl(gn, gn_read_drawn_mask(&gn->gl->device, view->drawn,
                                            MASKS_PER_LAYER * mask->layer + mask->channel, out));
}

gn_stats gn_gl_statistics(const api_view *view, uint64_t light_id) {
  const view_light *entry = view_drawn_light(view->drawn, light_id);
  if (entry) return gn_light_statistics(view->drawn, entry);
  return light_id ? GN_DESC(gn_stats, .pool_share = 1) : gn_view_statistics(view->drawn);
}
