#include "shadow/pool.h"

#include "base/diagnostics.h"
#include "shadow/technique.h"

// Enough for half a pixel each way, with cascades that are a sixth full.
static const double TEXELS_PER_PIXEL = 24;

// A light's share changes in small steps, and stays while it is over this much of the ideal, since
// a change means drawing its maps again.
static const double STEPS_PER_OCTAVE = 3, LOYALTY = 0.55;

static texel_source source_of(const view *view, const view_light *entry) {
  return draws_own_mask(view, entry) ? gn_technique_table(entry->technique)->texel_source
                                     : NO_TEXELS;
}

static int count_map_sets(const view *view, const view_light *entry) {
  return (source_of(view, entry) == FROM_MAP_POOL) + needs_broad_maps(view, entry);
}

static double budget_of(const scene *scene, const view_light *entry) {
  return ((const light *)gn_pool_find(&scene->lights, entry->light_id))->texel_budget;
}

static double texels_wanted(const scene *scene, const view_light *entry) {
  const light *light = gn_pool_find(&scene->lights, entry->light_id);
  if (!entry->is_enabled || rect_is_empty(entry->area)) return 0;
  if (isinf(light->emitter.range)) return light->texel_budget;
  return lesser(light->texel_budget,
                TEXELS_PER_PIXEL * rect_width(entry->area) * rect_height(entry->area));
}

static double find_share(host *host, const scene *scene, view *view) {
  double total = 0;
  FOR_EACH (const view_light, entry, view->lights)
    total += count_map_sets(view, entry) ? texels_wanted(scene, entry) : 0;
  uint32_t pool = view->desc.pool_texels;
  if (total > pool && !view->pool_was_full)
    gn_report(host, GN_WARNING_POOL_FULL, "The lights want %.0f texels, and the view's pool has %u",
              total, pool);
  view->pool_was_full |= total > pool;
  return pool / greater(total, pool);
}

static void settle_texels(const view *view, view_light *entry, double ideal, double budget) {
  bool is_near = entry->texels <= ideal && entry->texels > LOYALTY * ideal && ideal < budget;
  if (view->desc.wait_for_gpu || !is_near)
    entry->texels =
        budget * exp2(floor(STEPS_PER_OCTAVE * log2(ideal / budget)) / STEPS_PER_OCTAVE);
}

// Pages take no memory until pixels need them, so the lights share all of that pool.
static void share_pages(const scene *scene, view *view) {
  double total = 0;
  FOR_EACH (const view_light, entry, view->lights)
    total += source_of(view, entry) == FROM_PAGE_POOL ? texels_wanted(scene, entry) : 0;
  FOR_EACH (view_light, entry, view->lights)
    entry->page_share = total > 0 ? texels_wanted(scene, entry) / total : 0;
}

void gn_share_pools(host *host, const scene *scene, view *view) {
  double share = find_share(host, scene, view);
  FOR_EACH (view_light, entry, view->lights) {
    int sets = count_map_sets(view, entry);
    double ideal = sets ? share * texels_wanted(scene, entry) / sets : 0;
    entry->stats.pool_share = ideal > 0 ? (float)share : 1;
    if (ideal > 0) settle_texels(view, entry, ideal, budget_of(scene, entry));
  }
  share_pages(scene, view);
}
