#include "api/context.h"

static const uint32_t DEFAULT_POOL_TEXELS = 16 * 2048 * 2048;

static view *find(gn_context *gn, gn_view handle) {
  return gn_look_up(&gn->host, &gn->views, "view", handle.id);
}

gn_view gn_view_create(gn_context *gn, const gn_view_desc *desc) {
  gn_view handle = {0};
  gn_view_desc d = GN_DESC(gn_view_desc);
  if (!gn || (desc && !READ_STRUCT(&gn->host, gn_view_desc, desc, &d))) return handle;
  view *view = gn_pool_add(&gn->host, &gn->views, sizeof *view, &handle.id);
  if (!view) return handle;
  view->wait_for_gpu = d.wait_for_gpu;
  view->pool_texels = d.pool_texels ? d.pool_texels : DEFAULT_POOL_TEXELS;
  return handle;
}

gn_result gn_view_destroy(gn_context *gn, gn_view view) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  if (!view.id) return GN_OK;
  struct view *found = find(gn, view);
  if (!found) return gn->host.last_error;
  gn_renderer_release_view(&gn->device, found);
  gn_pool_remove(&gn->host, &gn->views, view.id);
  return GN_OK;
}

static bool describe_mask(host *host, const view *view, uint64_t light_id, gn_mask *out) {
  FOR_EACH (const view_light, entry, view->lights) {
    if (!view->has_masks || entry->light_id != light_id || entry->mask == NO_MASK) continue;
    gn_mask mask = {.texture = view->masks.values.name,
                    .layer = entry->mask / MASKS_PER_LAYER,
                    .channel = entry->mask % MASKS_PER_LAYER,
                    .technique = entry->technique};
    return WRITE_STRUCT(host, gn_mask, out, &mask);
  }
  return FAIL(host, GN_ERROR_NO_MASK, "The view's latest frame has no mask for this light");
}

gn_result gn_view_mask(gn_context *gn, gn_view view, gn_light light, gn_mask *mask) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  const struct view *found = find(gn, view);
  return outcome(gn, found && gn_look_up(&gn->host, &gn->scene.lights, "light", light.id) &&
                         describe_mask(&gn->host, found, light.id, mask));
}

gn_result gn_view_query(gn_context *gn, gn_view view, gn_view_stats *stats) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  const struct view *found = find(gn, view);
  return outcome(gn, found && WRITE_STRUCT(&gn->host, gn_view_stats, stats, &found->stats));
}
