#include "plan/plan.h"

#include "base/diagnostics.h"

static const light_plan *find(const light_plan *plans, size_t count, uint64_t light_id) {
  size_t low = 0, high = count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (pool_slot_of(plans[middle].light.id) < pool_slot_of(light_id))
      low = middle + 1;
    else
      high = middle;
  }
  return low < count && plans[low].light.id == light_id ? &plans[low] : NULL;
}

const light_plan *gn_find_light_plan(const view_plan *plan, uint64_t light_id) {
  return find(plan->lights.items, plan->lights.count, light_id);
}

// A coloured light takes a whole layer, with its mean in the last channel.
static void number_some(view_plan *plan, bool is_on_cpu, bool is_colored) {
  FOR_EACH (light_plan, light, plan->lights) {
    if (light->is_on_cpu != is_on_cpu || light->light.is_colored != is_colored) continue;
    int layers = count_layers((size_t)plan->mask_count);
    plan->mask_count = is_colored ? MASKS_PER_LAYER * (layers + 1) : plan->mask_count + 1;
    light->mask = plan->mask_count - 1;
  }
}

static void number_masks(view_plan *plan) {
  plan->mask_count = 0;
  number_some(plan, true, true);
  number_some(plan, true, false);
  plan->traced_count = plan->mask_count;
  number_some(plan, false, false);
  number_some(plan, false, true);
}

static void warn_of_glass(host *host, const scene *scene, view_plan *plan) {
  FOR_EACH (const light_plan, p, plan->lights) {
    if (plan->has_warned_of_glass || !technique_has_only_hard_edges(p->technique) ||
        !casters_have_glass(&scene->caster_set))
      continue;
    gn_report(host, GN_WARNING_CASTER_IGNORED,
              "Volumes and planar shadows leave out glass, and casters that are fading");
    plan->has_warned_of_glass = true;
  }
}

bool gn_plan_frame(host *host, const policy *policy, const scene *scene, const gn_view_desc *view,
                   const camera *camera, view_plan *plan) {
  if (!RESERVE(host, plan->lights, scene->lights.live) ||
      !RESERVE(host, plan->earlier, scene->lights.live))
    return false;
  plan->earlier.count = 0;
  FOR_EACH (const light_plan, light, plan->lights)
    plan->earlier.items[plan->earlier.count++] = *light;
  plan->lights.count = 0;
  FOR_EACH_LIVE (const light, light, scene->lights) {
    if (!light->enabled) continue;
    const light_plan *was = find(plan->earlier.items, plan->earlier.count, light->id);
    gn_technique technique = gn_choose_technique(policy, scene, view, light);
    if (!was || was->technique != technique) gn_explain_choice(host, policy, scene, view, light);
    plan->lights.items[plan->lights.count++] =
        (light_plan){*light,
                     technique,
                     policy_traces(policy, technique),
                     NO_MASK,
                     gn_emitter_screen_bounds(&light->emitter, camera),
                     .texels = was ? was->texels : 0};
  }
  if (view->output != GN_OUTPUT_LOOKUP) number_masks(plan);
  FOR_EACH (light_plan, p, plan->lights)
    p->is_resolved = plan_uses(p, p->technique) && !technique_has_only_hard_edges(p->technique) &&
                     (light_is_soft(&p->light) || casters_have_glass(&scene->caster_set));
  warn_of_glass(host, scene, plan);
  gn_share_texels(host, view, plan);
  return true;
}

void gn_plan_destroy(host *host, view_plan *plan) {
  gn_free(host, plan->lights.items);
  gn_free(host, plan->earlier.items);
}
