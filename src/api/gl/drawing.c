// The entry points that draw with GL.
#include "api/frames.h"
#include "api/gl/gl_context.h"
#include "gl/draw.h"
#include "shadow/common/overlay.h"
#include "shadow/intake.h"

static const float DEFAULT_REMOVED = 0.55F;

typedef struct call {
  errand errand;
  frame frame;
  saved_state saved;
} call;

static bool start_errand(gn_context *gn, api_view *view, frame *frame, errand *out) {
  device *device = &gn->gl->device;
  if (!REQUIRE(!frame->source.is_multisampled || !device->gl.is_es, &gn->host, GN_ERROR_BAD_VALUE,
               "multisampled is set, and ES cannot read such textures") ||
      !gn_check_context(device))
    return false;
  *out = (errand){device,       &gn->gl->renderer,      &gn->scene,  view->drawn,
                  frame,        gn_host_target(device), &gn->policy, &gn->tracer,
                  &view->traced};
  return true;
}

static bool prepare(gn_context *gn, gn_view handle, const gn_frame_desc *desc, call *call) {
  api_view *view = gn_find_gl_view(gn, handle);
  return view && gn_read_frame(gn, desc, &call->frame) &&
         start_errand(gn, view, &call->frame, &call->errand);
}

static gn_result leave(gn_context *gn, bool succeeded) {
  return outcome(gn, gn_leave_gl(gn, succeeded));
}

bool gn_gl_render(gn_context *gn, api_view *view, frame *frame, depth_evidence *evidence) {
  errand errand;
  saved_state saved;
  if (!start_errand(gn, view, frame, &errand)) return false;
  gn_enter_gl(gn, &saved);
  bool drawn = (!view_has_masks(errand.view) || gn_inspect_textures(&errand)) &&
               gn_begin_frame(gn, view, frame) && gn_renderer_draw_frame(&errand);
  *evidence = gn_survey_evidence(&errand.view->survey);
  return gn_leave_gl(gn, drawn);
}

// Its depth buffer need not be a texture.
gn_result gn_draw_volumes(gn_context *gn, gn_view view, gn_light light, const gn_frame_desc *desc) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  call call;
  const struct light *found = find_light(gn, light);
  if (!found || !prepare(gn, view, desc, &call)) return gn->host.last_error;
  call.frame.depth_texture = call.frame.normal_texture = 0;
  gn_enter_gl(gn, &call.saved);
  return leave(gn, gn_read_bound_depth_format(&gn->gl->device, &call.frame.depth_format) &&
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
  if (call.frame.depth_pixels) return GN_OK;  // Its lights are traced, and have nothing to show.
  gn_enter_gl(gn, &call.saved);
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
  const api_view *handled = gn_find_gl_view(gn, view);
  if (!handled || !read_darkening(gn, desc, &d)) return gn->host.last_error;
  const struct view *found = handled->drawn;
  const view_light *entry = view_drawn_light(found, d.light.id);
  if (!REQUIRE(found->is_finished && view_has_masks(found) && (entry || !d.light.id), &gn->host,
               GN_ERROR_NO_MASK, "The view's latest frame has no such mask") ||
      !gn_check_context(&gn->gl->device))
    return gn->host.last_error;
  if (!found->mask_count) return GN_OK;
  saved_state saved;
  gn_enter_gl(gn, &saved);
  return leave(gn, gn_darken_picture(&gn->gl->device, found, entry ? entry->mask : 0,
                                     entry ? 1 : found->mask_count, d.removed));
}
