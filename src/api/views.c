#include "api/context.h"
#include "shadow/statistics.h"

static const uint32_t DEFAULT_POOL_TEXELS = 16 * 2048 * 2048,
                      DEFAULT_PAGE_POOL_TEXELS = 4 * 2048 * 2048;

static view *find(gn_context *gn, gn_view handle) {
  return gn_look_up(&gn->host, &gn->views, "view", handle.id);
}

static bool read_desc(host *host, const gn_view_desc *given, gn_view_desc *d) {
  if (!READ_STRUCT(host, gn_view_desc, given, d)) return false;
  d->broad_masks |= d->maps_per_frame > 0;
  if (!d->maps_per_frame) d->maps_per_frame = UINT32_MAX;
  if (!d->pool_texels) d->pool_texels = DEFAULT_POOL_TEXELS;
  if (!d->page_pool_texels) d->page_pool_texels = DEFAULT_PAGE_POOL_TEXELS;
  return REQUIRE((unsigned)d->output <= GN_OUTPUT_BOTH, host, GN_ERROR_BAD_VALUE, "output is %d",
                 (int)d->output);
}

gn_view gn_view_create(gn_context *gn, const gn_view_desc *desc) {
  gn_view handle = {0};
  gn_view_desc d;
  if (!gn || !read_desc(&gn->host, desc ? desc : &GN_DESC(gn_view_desc), &d)) return handle;
  view *view = gn_pool_add(&gn->host, &gn->views, sizeof *view, &handle.id);
  if (view) view->desc = d;
  return handle;
}

gn_result gn_view_destroy(gn_context *gn, gn_view view) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  if (!view.id) return GN_OK;
  struct view *found = find(gn, view);
  if (!found) return gn->host.last_error;
  gn_renderer_release_view(&gn->device, &gn->renderer, found);
  gn_pool_remove(&gn->host, &gn->views, view.id);
  return GN_OK;
}

static bool describe_mask(host *host, const view *view, uint64_t light_id, gn_mask *out) {
  const view_light *entry = view_drawn_light(view, light_id);
  if (!entry || entry->mask == NO_MASK)
    return FAIL(host, GN_ERROR_NO_MASK, "The view's latest frame has no mask for this light");
  gn_mask mask = {.texture = view->masks.values.name,
                  .layer = entry->mask / MASKS_PER_LAYER,
                  .channel = entry->mask % MASKS_PER_LAYER,
                  .technique = entry->technique};
  return WRITE_STRUCT(host, gn_mask, out, &mask);
}

gn_result gn_view_mask(gn_context *gn, gn_view view, gn_light light, gn_mask *mask) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  const struct view *found = find(gn, view);
  return outcome(gn, found && gn_look_up(&gn->host, &gn->scene.lights, "light", light.id) &&
                         describe_mask(&gn->host, found, light.id, mask));
}

gn_result gn_view_query(gn_context *gn, gn_view view, gn_light light, gn_stats *stats) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  const struct view *found = find(gn, view);
  if (!found || (light.id && !gn_look_up(&gn->host, &gn->scene.lights, "light", light.id)))
    return gn->host.last_error;
  const view_light *entry = view_drawn_light(found, light.id);
  gn_stats value = light.id ? GN_DESC(gn_stats, .pool_share = 1) : gn_view_statistics(found);
  if (entry) value = gn_light_statistics(found, entry);
  return outcome(gn, WRITE_STRUCT(&gn->host, gn_stats, stats, &value));
}
