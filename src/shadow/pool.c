#include "shadow/pool.h"

#include "base/diagnostics.h"

// Enough for half a pixel each way, with cascades that are a sixth full.
static const double TEXELS_PER_PIXEL = 24;

// A light's share changes in small steps, and stays while it is over this much of the ideal, since
// a change means drawing its maps again.
static const double STEPS_PER_OCTAVE = 3, LOYALTY = 0.55;

static double texels_wanted(const scene *scene, const view_light *entry, const camera *camera) {
  if (entry->mask == NO_MASK || entry->technique == GN_TECHNIQUE_VOLUME ||
      entry->technique == GN_TECHNIQUE_PLANAR)
    return 0;
  const light *light = gn_pool_find(&scene->lights, entry->light_id);
  rect area = gn_emitter_screen_bounds(&light->emitter, camera);
  if (isinf(light->emitter.range)) return light->texel_budget;
  return rect_is_empty(area)
             ? 0
             : lesser(light->texel_budget, TEXELS_PER_PIXEL * rect_width(area) * rect_height(area));
}

void gn_share_pool(host *host, const scene *scene, view *view, const camera *camera) {
  double total = 0;
  FOR_EACH (const view_light, entry, view->lights) total += texels_wanted(scene, entry, camera);
  double share = view->pool_texels / greater(total, view->pool_texels);
  if (share < 1 && !view->pool_was_full)
    gn_report(host, GN_WARNING_POOL_FULL, "The lights want %.0f texels, and the view's pool has %u",
              total, view->pool_texels);
  view->pool_was_full |= share < 1;
  view->stats.pool_share = (float)share;

  FOR_EACH (view_light, entry, view->lights) {
    double ideal = share * texels_wanted(scene, entry, camera);
    if (ideal == 0) continue;
    double budget = ((const light *)gn_pool_find(&scene->lights, entry->light_id))->texel_budget;
    bool is_near = entry->texels <= ideal && entry->texels > LOYALTY * ideal && ideal < budget;
    if (view->wait_for_gpu || !is_near)
      entry->texels =
          budget * exp2(floor(STEPS_PER_OCTAVE * log2(ideal / budget)) / STEPS_PER_OCTAVE);
  }
}
