// A light gets its budget of texels, less if it covers little of the screen, and less again if the
// view's pool is full.
#include "base/diagnostics.h"
#include "plan/plan.h"

// Enough for half a pixel each way, with cascades that are a sixth full.
static const double TEXELS_PER_PIXEL = 24;

// A light's share changes in small steps, and stays while it is over this much of the ideal, since
// a change means drawing its maps again.
static const double STEPS_PER_OCTAVE = 3, HYSTERESIS = 0.55;

// Fallback cascades serve few pixels, for a frame or two, or penumbras that are wide.
static const double FALLBACK_SHARE = 0.25;

static bool has_fitted_maps(const gn_view_desc *view, const light_plan *p) {
  return (plan_uses(p, GN_TECHNIQUE_EXACT) && !light_is_soft(&p->light)) ||
         (plan_uses(p, GN_TECHNIQUE_MAP) && !view->broad_masks);
}

static bool has_broad_maps(const gn_view_desc *view, const light_plan *p) {
  return !rect_is_empty(p->area) && ((view->output != GN_OUTPUT_MASKS && !p->is_overlay) ||
                                     (view->broad_masks && p->technique == GN_TECHNIQUE_MAP));
}

static bool has_layers(const light_plan *p) {
  return light_is_soft(&p->light) &&
         (plan_uses(p, GN_TECHNIQUE_MAP) || plan_uses(p, GN_TECHNIQUE_VIRTUAL));
}

static int count_sets(const gn_view_desc *view, const light_plan *p) {
  int sets = has_fitted_maps(view, p) + has_broad_maps(view, p);
  return sets ? sets : has_layers(p);
}

static double texels_wanted(const light_plan *p) {
  double budget = p->light.texel_budget;
  return isinf(p->light.emitter.range) ? budget
                                       : lesser(budget, TEXELS_PER_PIXEL * rect_area(p->area));
}

static double find_share(host *host, const gn_view_desc *view, view_plan *plan) {
  double total = 0, pool = view->pool_texels;
  FOR_EACH (const light_plan, p, plan->lights) total += count_sets(view, p) ? texels_wanted(p) : 0;
  if (total > pool && !plan->has_warned_of_pool)
    gn_report(host, GN_WARNING_POOL_FULL,
              "The lights want %.0f texels, and the view's pool has %.0f", total, pool);
  plan->has_warned_of_pool |= total > pool;
  return pool / greater(total, pool);
}

// A view that waits must not depend on what came before.
static void settle_texels(const gn_view_desc *view, light_plan *p, double ideal) {
  double budget = p->light.texel_budget;
  bool is_near = p->texels <= ideal && p->texels > HYSTERESIS * ideal && ideal < budget;
  if (view->wait_for_gpu || !is_near)
    p->texels = budget * exp2(floor(STEPS_PER_OCTAVE * log2(ideal / budget)) / STEPS_PER_OCTAVE);
}

// Exact shadows fall back on rays, and a view that waits foresees every surface.
static void split_texels(const gn_view_desc *view, light_plan *p) {
  p->has_broad_maps = has_broad_maps(view, p);
  p->fitted_texels = has_fitted_maps(view, p) ? p->texels : 0;
  p->stable_texels = p->has_broad_maps ? p->texels : 0;
  bool falls_back = p->technique == GN_TECHNIQUE_MAP && !view->wait_for_gpu;
  if (p->has_broad_maps || !(falls_back || has_layers(p))) return;
  p->stable_texels = FALLBACK_SHARE * p->texels;
  if (p->fitted_texels > 0) p->fitted_texels -= p->stable_texels;
}

// Pages take no memory until pixels need them, so the lights share all of that pool.
static void share_pages(view_plan *plan) {
  double total = 0;
  FOR_EACH (const light_plan, p, plan->lights)
    total += plan_uses(p, GN_TECHNIQUE_VIRTUAL) ? texels_wanted(p) : 0;
  FOR_EACH (light_plan, p, plan->lights)
    if (plan_uses(p, GN_TECHNIQUE_VIRTUAL)) p->page_share = texels_wanted(p) / total;
}

void gn_share_texels(host *host, const gn_view_desc *view, view_plan *plan) {
  double share = find_share(host, view, plan);
  FOR_EACH (light_plan, p, plan->lights) {
    int sets = count_sets(view, p);
    p->pool_share = sets ? (float)share : 1;
    if (!sets) continue;
    settle_texels(view, p, share * texels_wanted(p) / sets);
    split_texels(view, p);
  }
  share_pages(plan);
}
