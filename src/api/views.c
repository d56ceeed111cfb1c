#include "api/gl_side.h"

static const uint32_t DEFAULT_POOL_TEXELS = 16 * 2048 * 2048,
                      DEFAULT_PAGE_POOL_TEXELS = 4 * 2048 * 2048;

static bool read_desc(host *host, const gn_view_desc *given, gn_view_desc *d) {
  if (!READ_STRUCT(host, gn_view_desc, given, d)) return false;
  d->broad_masks |= d->maps_per_frame > 0;
  if (!d->maps_per_frame) d->maps_per_frame = UINT32_MAX;
  if (!d->pool_texels) d->pool_texels = DEFAULT_POOL_TEXELS;
  if (!d->page_pool_texels) d->page_pool_texels = DEFAULT_PAGE_POOL_TEXELS;
  return REQUIRE((unsigned)d->output <= GN_OUTPUT_MASKS_BY_DEPTH, host, GN_ERROR_BAD_VALUE,
                 "output is %d", (int)d->output);
}

gn_view gn_view_create(gn_context *gn, const gn_view_desc *desc) {
  gn_view handle = {0};
  gn_view_desc d;
  if (!gn || !read_desc(&gn->host, desc ? desc : &GN_DESC(gn_view_desc), &d)) return handle;
  api_view *view = gn_pool_add(&gn->host, &gn->views, sizeof *view, &handle.id);
  if (view) view->desc = d;
  if (!view || !gn->gl || gn_gl_open_view(gn, view)) return handle;
  gn_view_destroy(gn, handle);
  return (gn_view){0};
}

void gn_release_view(gn_context *gn, api_view *view) {
  if (gn->gl) gn_gl_close_view(gn, view);
  gn_plan_destroy(&gn->host, &view->plan);
  gn_traced_view_destroy(&gn->host, &view->traced);
}

gn_result gn_view_destroy(gn_context *gn, gn_view view) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  if (!view.id) return GN_OK;
  api_view *found = find_view(gn, view);
  if (!found) return gn->host.last_error;
  gn_release_view(gn, found);
  gn_pool_remove(&gn->host, &gn->views, view.id);
  return GN_OK;
}

static const light_plan *find_plan(const api_view *view, gn_light light) {
  return view->is_finished ? gn_find_light_plan(&view->plan, light.id) : NULL;
}

static bool find_mask(gn_context *gn, const api_view *view, gn_light light, gn_mask *out) {
  if (!view || !find_light(gn, light)) return false;
  const light_plan *plan = find_plan(view, light);
  if (!plan || view->desc.output == GN_OUTPUT_LOOKUP)
    return FAIL(&gn->host, GN_ERROR_NO_MASK, "The view's latest frame has no mask for this light");
  *out = (gn_mask){.texture = gn->gl ? gn_gl_mask_texture(view) : 0,
                   .layer = plan->mask / MASKS_PER_LAYER,
                   .channel = plan->mask % MASKS_PER_LAYER,
                   .technique = plan->technique,
                   .backend = plan->is_on_cpu ? GN_BACKEND_CPU : GN_BACKEND_GL};
  return true;
}

gn_result gn_view_mask(gn_context *gn, gn_view view, gn_light light, gn_mask *mask) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  gn_mask value;
  return outcome(gn, find_mask(gn, find_view(gn, view), light, &value) &&
                         WRITE_STRUCT(&gn->host, gn_mask, mask, &value));
}

static gn_result read_mask(gn_context *gn, gn_view view, gn_light light, int channels,
                           uint8_t *pixels, size_t size) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  api_view *found = find_view(gn, view);
  gn_mask mask;
  if (!find_mask(gn, found, light, &mask)) return gn->host.last_error;
  const light_plan *plan = find_plan(found, light);
  size_t bytes = (size_t)found->pixels * (size_t)channels;
  if (!REQUIRE(channels == 1 || plan->light.is_colored, &gn->host, GN_ERROR_NO_MASK,
               "The light was not `colored` in the view's latest frame") ||
      !REQUIRE(pixels, &gn->host, GN_ERROR_NULL_ARGUMENT, "pixels is NULL") ||
      !REQUIRE(size >= bytes, &gn->host, GN_ERROR_BAD_VALUE,
               "size is %zu, and the mask has %zu bytes", size, bytes))
    return gn->host.last_error;
  mask_span span = {channels == 1 ? plan->mask : plan->mask - channels, channels};
  if (!plan->is_on_cpu || plan->has_overlay)
    return outcome(gn, gn_gl_read_mask(gn, found, span, pixels));
  gn_copy_traced_mask(&found->traced, span, pixels);
  return GN_OK;
}

gn_result gn_read_mask(gn_context *gn, gn_view view, gn_light light, uint8_t *pixels, size_t size) {
  return read_mask(gn, view, light, 1, pixels, size);
}

gn_result gn_read_colored_mask(gn_context *gn, gn_view view, gn_light light, uint8_t *pixels,
                               size_t size) {
  return read_mask(gn, view, light, 3, pixels, size);
}

static void add_traced(const traced_view *view, uint64_t light_id, gn_stats *stats) {
  FOR_EACH (const traced_light, traced, view->lights)
    if (!light_id || traced->light.id == light_id) stats->traced_pixels += traced->traced_pixels;
  if (!light_id) stats->cpu_trace_ms = view->ms;
  if (!light_id) stats->surface_triangles += view->surface_triangles;
}

gn_result gn_view_query(gn_context *gn, gn_view view, gn_light light, gn_stats *stats) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  api_view *found = find_view(gn, view);
  if (!found || (light.id && !find_light(gn, light))) return gn->host.last_error;
  const light_plan *plan = find_plan(found, light);
  gn_stats value = GN_DESC(gn_stats, .pool_share = 1);
  if (gn->gl && (plan || !light.id)) value = gn_gl_statistics(gn, found, plan);
  if (found->is_finished) add_traced(&found->traced, light.id, &value);
  return outcome(gn, WRITE_STRUCT(&gn->host, gn_stats, stats, &value));
}
