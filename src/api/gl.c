// The entry points that use GL, and what the others ask of it.
#include "api/frames.h"
#include "api/gl_side.h"
#include "frame/frame.h"

static const float DEFAULT_REMOVED = 0.55F;

bool gn_gl_open(gn_context *gn, const gn_context_desc *desc, bool *is_software) {
  renderer *gl = NEW(&gn->host, renderer, 1);
  if (!gl || !gn_gpu_open(&gl->gpu, &gn->host, desc)) {
    gn_free(&gn->host, gl);
    return false;
  }
  const gpu_limits *limits = &gl->gpu.limits;
  gn->gl = gl;
  gn->policy.level = limits->level;
  gn->max_size = (uint32_t)limits->max_size;
  gn->snap_pixels = ldexp(1, -limits->subpixel_bits);
  *is_software = limits->is_software;
  return true;
}

void gn_gl_close(gn_context *gn) {
  gn_renderer_release(gn->gl);
  gn_free(&gn->host, gn->gl);
}

void gn_gl_describe(const gn_context *gn, gn_context_info *info) {
  info->gpu_bytes = gn->gl->gpu.bytes;
  info->mesh_gpu_bytes = gn_texture_bytes(&gn->gl->shared.heap.texels);
}

void gn_gl_release_mesh(gn_context *gn, mesh *mesh) {
  gn_heap_release_mesh(&gn->host, &gn->gl->shared.heap, mesh);
  FOR_EACH_LIVE (api_view, view, gn->views)
    if (view->drawn) gn_heap_release_mesh(&gn->host, &view->drawn->glass.heap, mesh);
}

shared_state *gn_gl_set_aside(gn_context *gn) {
  shared_state *kept = NEW(&gn->host, shared_state, 1);
  if (!kept) return NULL;
  *kept = gn->gl->shared;
  memset(&gn->gl->shared, 0, sizeof *kept);
  return kept;
}

void gn_gl_take_back(gn_context *gn, shared_state *kept) {
  gn_shared_release(&gn->gl->gpu, &gn->gl->shared);
  gn->gl->shared = *kept;
  gn_free(&gn->host, kept);
}

void gn_gl_only_compile(gn_context *gn, bool only_compiles) {
  gn->gl->gpu.commands->only_compiles = only_compiles;
}

bool gn_gl_finish_compiling(gn_context *gn) {
  gpu *gpu = &gn->gl->gpu;
  return gn_gpu_enter(gpu) && gn_gpu_leave(gpu, gn_finish_programs(gpu));
}

void gn_gl_review_programs(gn_context *gn) { gn_review_host_programs(&gn->gl->gpu); }

bool gn_gl_open_view(gn_context *gn, api_view *view) {
  view->drawn = NEW(&gn->host, gl_view, 1);
  return view->drawn;
}

void gn_gl_close_view(gn_context *gn, api_view *view) {
  if (view->drawn) gn_view_release(gn->gl, view->drawn);
  gn_free(&gn->host, view->drawn);
  view->drawn = NULL;
}

// A frame that failed counts as one with no lights.
static view_call call_of(gn_context *gn, api_view *view) {
  static const view_plan NO_LIGHTS;
  return (view_call){gn->gl, &gn->scene, &view->desc, view->is_finished ? &view->plan : &NO_LIGHTS,
                     view->drawn};
}

bool gn_gl_render(gn_context *gn, api_view *view, frame *frame, depth_evidence *evidence) {
  gpu *gpu = &gn->gl->gpu;
  view_call call = {gn->gl, &gn->scene, &view->desc, &view->plan, view->drawn};
  if (!gn_gpu_enter(gpu)) return false;
  bool drawn = gn_take_in_textures(gpu, &view->drawn->surfaces, frame) &&
               gn_begin_frame(gn, view, frame) &&
               gn_draw_frame(call, &view->plan, frame, &gn->tracer, &view->traced);
  *evidence = gn_reduction_evidence(&view->drawn->reduction);
  return gn_gpu_leave(gpu, drawn);
}

uint32_t gn_gl_mask_texture(const api_view *view) { return view->drawn->targets.masks.name; }

bool gn_gl_read_mask(gn_context *gn, api_view *view, mask_span span, uint8_t *out) {
  gpu *gpu = &gn->gl->gpu;
  return gn_gpu_enter(gpu) && gn_gpu_leave(gpu, gn_read_drawn_mask(gpu, view->drawn, span, out));
}

gn_stats gn_gl_statistics(gn_context *gn, api_view *view, const light_plan *plan) {
  return gn_gather_statistics(call_of(gn, view), plan);
}

// ---- Entry points -------------------------------------------------------------------------------

static api_view *find_gl_view(gn_context *gn, gn_view handle) {
  bool has_gl = REQUIRE(gn->gl, &gn->host, GN_ERROR_NEEDS_GL,
                        "The call draws with GL, and the context has none");
  return has_gl ? find_view(gn, handle) : NULL;
}

gn_result gn_draw_volumes(gn_context *gn, gn_view view, gn_light light, const gn_frame_desc *desc) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  frame frame;
  const struct light *source = find_light(gn, light);
  api_view *found = source ? find_gl_view(gn, view) : NULL;
  return outcome(
      gn,
      found && gn_read_frame(gn, found, desc, &frame) && gn_gpu_enter(&gn->gl->gpu) &&
          gn_gpu_leave(&gn->gl->gpu, gn_draw_stencil_volumes(call_of(gn, found), &frame, source)));
}

gn_result gn_draw_debug(gn_context *gn, gn_view view, gn_light light, gn_debug what,
                        const gn_frame_desc *desc) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  frame frame;
  bool is_valid = find_light(gn, light) &&
                  REQUIRE(what >= GN_DEBUG_VOLUMES && what <= GN_DEBUG_PAGES, &gn->host,
                          GN_ERROR_BAD_VALUE, "The debug view is %d", (int)what);
  api_view *found = is_valid ? find_gl_view(gn, view) : NULL;
  if (!found || !gn_read_frame(gn, found, desc, &frame)) return gn->host.last_error;
  if (frame.depth_pixels) return GN_OK;  // Its lights are traced, and have nothing to show.
  view_call call = call_of(gn, found);
  const light_plan *plan = gn_find_light_plan(call.plan, light.id);
  return outcome(gn, gn_gpu_enter(&gn->gl->gpu) &&
                         gn_gpu_leave(&gn->gl->gpu, gn_draw_debug_view(call, &frame, plan, what)));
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
  api_view *found = find_gl_view(gn, view);
  if (!found || !read_darkening(gn, desc, &d)) return gn->host.last_error;
  view_call call = call_of(gn, found);
  const light_plan *plan = gn_find_light_plan(call.plan, d.light.id);
  if (!REQUIRE(
          found->is_finished && found->desc.output != GN_OUTPUT_LOOKUP && (plan || !d.light.id),
          &gn->host, GN_ERROR_NO_MASK, "The view's latest frame has no such mask"))
    return gn->host.last_error;
  return outcome(gn, !call.plan->mask_count ||
                         (gn_gpu_enter(&gn->gl->gpu) &&
                          gn_gpu_leave(&gn->gl->gpu, gn_darken_picture(call, plan, d.removed))));
}

static bool check_lookup_lights(gn_context *gn, const gn_lookup_desc *d) {
  if (!REQUIRE(d->lights && d->light_count, &gn->host, GN_ERROR_NULL_ARGUMENT,
               "There are no lights") ||
      !REQUIRE(d->light_count <= MAX_LIGHTS, &gn->host, GN_ERROR_TOO_LARGE, "light_count is %u",
               d->light_count))
    return false;
  for (uint32_t i = 0; i < d->light_count; i++)
    if (!find_light(gn, d->lights[i])) return false;
  return true;
}

gn_result gn_bind_lookup(gn_context *gn, gn_view view, const gn_lookup_desc *desc) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  gn_lookup_desc d;
  api_view *found = find_gl_view(gn, view);
  return outcome(
      gn, found && READ_STRUCT(&gn->host, gn_lookup_desc, desc, &d) &&
              REQUIRE(found->is_finished && found->desc.output != GN_OUTPUT_MASKS, &gn->host,
                      GN_ERROR_NO_LOOKUP, "The view's latest frame has nothing for the lookup") &&
              check_lookup_lights(gn, &d) && gn_bind_lookup_table(call_of(gn, found), &d));
}

gn_result gn_view_pass(gn_context *gn, gn_view view, uint32_t index, gn_pass *pass) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  const api_view *found = find_gl_view(gn, view);
  if (!found) return gn->host.last_error;
  gn_pass value = {0};
  if (found->is_finished && index < found->drawn->passes.count) {
    pass_note note = found->drawn->passes.items[index];
    value =
        (gn_pass){0, (uint32_t)note.width, (uint32_t)note.height, (uint32_t)note.draws, note.name};
  }
  return outcome(gn, WRITE_STRUCT(&gn->host, gn_pass, pass, &value));
}
