// The entry points that draw.
#include "api/frames.h"
#include "gl/draw.h"
#include "gl/state.h"
#include "shadow/common/overlay.h"
#include "shadow/depth_convention.h"
#include "shadow/intake.h"

static const float DEFAULT_REMOVED = 0.55F;

typedef struct call {
  errand errand;
  frame frame;
  saved_state saved;
} call;

static bool prepare(gn_context *gn, gn_view handle, const gn_frame_desc *desc, call *call) {
  view *view = gn_look_up(&gn->host, &gn->views, "view", handle.id);
  if (!view || !gn_read_frame(gn, desc, &call->frame) || !gn_check_context(&gn->device))
    return false;
  call->errand = (errand){&gn->device, &gn->renderer, &gn->scene,
                          view,        &call->frame,  gn_host_target(&gn->device)};
  return true;
}

static void enter(gn_context *gn, saved_state *saved) {
  gn_state_enter(&gn->device, gn->restores_state ? saved : NULL);
}

// A context that is lost during a call makes it fail in some other way first.
static gn_result leave(gn_context *gn, bool succeeded) {
  gn_state_leave(&gn->device);
  if (!succeeded && gn->host.last_error != GN_ERROR_CONTEXT_LOST) gn_check_context(&gn->device);
  return outcome(gn, succeeded);
}

static const light *find_light(gn_context *gn, gn_light handle) {
  return gn_look_up(&gn->host, &gn->scene.lights, "light", handle.id);
}

gn_result gn_render(gn_context *gn, gn_view view, const gn_frame_desc *desc) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  call call;
  if (!prepare(gn, view, desc, &call)) return gn->host.last_error;
  enter(gn, &call.saved);
  bool drawn = (!view_has_masks(call.errand.view) || gn_inspect_textures(&call.errand)) &&
               gn_renderer_draw_frame(&call.errand);
  if (drawn) gn_check_depth_convention(&call.errand);
  return leave(gn, drawn);
}

// Its depth buffer need not be a texture.
gn_result gn_draw_volumes(gn_context *gn, gn_view view, gn_light light, const gn_frame_desc *desc) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  call call;
  const struct light *found = find_light(gn, light);
  if (!found || !prepare(gn, view, desc, &call)) return gn->host.last_error;
  call.frame.depth_texture = call.frame.normal_texture = 0;
  enter(gn, &call.saved);
  return leave(gn, gn_read_bound_depth_format(&gn->device, &call.frame.depth_format) &&
                       gn_renderer_draw_stencil(&call.errand, found));
}

gn_result gn_draw_debug(gn_context *gn, gn_view view, gn_light light, gn_debug what,
                        const gn_frame_desc *desc) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  call call;
  const struct light *found = find_light(gn, light);
  if (!found ||
      !REQUIRE(what >= GN_DEBUG_VOLUMES && what <= GN_DEBUG_PAGES, &gn->host, GN_ERROR_BAD_VALUE,
               "The debug view is %d", (int)what) ||
      !prepare(gn, view, desc, &call))
    return gn->host.last_error;
  enter(gn, &call.saved);
  bool has_depth =
      view_has_masks(call.errand.view) || call.frame.depth_texture || call.frame.source.is_casters;
  return leave(gn, (!has_depth || gn_inspect_textures(&call.errand)) &&
                       gn_renderer_draw_debug(&call.errand, found, what));
}

static bool read_darkening(gn_context *gn, const gn_darken_desc *desc, gn_darken_desc *d) {
  *d = GN_DESC(gn_darken_desc);
  if ((desc && !READ_STRUCT(&gn->host, gn_darken_desc, desc, d)) ||
      (d->light.id && !find_light(gn, d->light)))
    return false;
  bool is_given = d->removed[0] != 0 || d->removed[1] != 0 || d->removed[2] != 0;
  for (float *share = d->removed; share < d->removed + 3; share++) {
    if (!(*share >= 0 && *share <= 1))
      return FAIL(&gn->host, GN_ERROR_BAD_VALUE, "A share in `removed` is %g", *share);
    if (!is_given) *share = DEFAULT_REMOVED;
  }
  return true;
}

gn_result gn_darken(gn_context *gn, gn_view view, const gn_darken_desc *desc) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  gn_darken_desc d;
  const struct view *found = gn_look_up(&gn->host, &gn->views, "view", view.id);
  if (!found || !read_darkening(gn, desc, &d)) return gn->host.last_error;
  const view_light *entry = view_drawn_light(found, d.light.id);
  if (!REQUIRE(found->is_finished && view_has_masks(found) && (entry || !d.light.id), &gn->host,
               GN_ERROR_NO_MASK, "The view's latest frame has no such mask") ||
      !gn_check_context(&gn->device))
    return gn->host.last_error;
  if (!found->mask_count) return GN_OK;
  saved_state saved;
  enter(gn, &saved);
  return leave(gn, gn_darken_picture(&gn->device, found, entry ? entry->mask : 0,
                                     entry ? 1 : found->mask_count, d.removed));
}
