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
  int unreached_mask = NO_MASK;
  FOR_EACH (light_plan, light, plan->lights) {
    if (light->is_overlay || light->is_on_cpu != is_on_cpu || light->light.is_colored != is_colored)
      continue;
    light->shares_mask = rect_is_empty(light->area) && unreached_mask != NO_MASK;
    int layers = count_layers((size_t)plan->mask_count);
    if (!light->shares_mask)
      plan->mask_count = is_colored ? MASKS_PER_LAYER * (layers + 1) : plan->mask_count + 1;
    light->mask = light->shares_mask ? unreached_mask : plan->mask_count - 1;
    if (rect_is_empty(light->area)) unreached_mask = light->mask;
    if (light->has_overlay) light[1].mask = light->mask;
  }
}

static void number_masks(view_plan *plan) {
  plan->mask_count = 0;
  number_some(plan, true, true);
  number_some(plan, true, false);
  plan->traced_count = plan->mask_count;
  number_some(plan, false, false);
  number_some(plan, false, true);
  plan->channels = (int)greater(plan->channels, count_channels((size_t)plan->mask_count));
  plan->layers = (int)greater(plan->layers, count_layers((size_t)plan->mask_count));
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

// The casters that the plan's technique leaves to maps.
static unsigned groups_left_by(const light_plan *p) {
  if (p->is_on_cpu) return 1U << CALLBACK_GROUP;
  bool is_rigid = p->technique == GN_TECHNIQUE_EXACT || p->technique == GN_TECHNIQUE_VIRTUAL;
  return is_rigid ? MAPPED_GROUPS & ~RIGID_GROUPS : 0;
}

// The lookup reads a light's own maps, so there they hold every caster.
static void add_plans(const scene *scene, const gn_view_desc *view, light_plan own,
                      const light_plan *was, view_plan *plan) {
  unsigned left = groups_left_by(&own);
  own.groups = view_has_lookup(view) ? MAPPED_GROUPS : MAPPED_GROUPS & ~left;
  own.has_overlay = gn_groups_in_use(&scene->caster_set, left) && !rect_is_empty(own.area);
  if (was) own.texels = was->texels;
  plan->lights.items[plan->lights.count++] = own;
  if (!own.has_overlay) return;
  const light_plan *overlay = was ? plan_overlay(was) : NULL;
  plan->lights.items[plan->lights.count++] = (light_plan){
      own.light,          GN_TECHNIQUE_MAP,
      .is_overlay = true, .groups = left,
      .area = own.area,   .texels = overlay ? overlay->texels : (struct texel_shares){0}};
}

bool gn_plan_frame(host *host, const policy *policy, const scene *scene, const gn_view_desc *view,
                   const camera *camera, view_plan *plan) {
  if (!RESERVE(host, plan->lights, 2 * scene->lights.live) ||
      !RESERVE(host, plan->earlier, 2 * scene->lights.live))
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
    light_plan own = {*light, technique, policy_traces(policy, technique), NO_MASK,
                      .area = gn_emitter_screen_bounds(&light->emitter, camera)};
    add_plans(scene, view, own, was, plan);
  }
  if (view->output != GN_OUTPUT_LOOKUP || !view->broad_masks) number_masks(plan);
  FOR_EACH (light_plan, p, plan->lights) {
    gn_choose_maps(view, p);
    p->is_resolved =
        plan_uses(p, p->technique) && !technique_has_only_hard_edges(p->technique) &&
        (light_is_soft(&p->light) || (casters_have_glass(&scene->caster_set) && !p->is_overlay));
  }
  warn_of_glass(host, scene, plan);
  return true;
}

void gn_plan_destroy(host *host, view_plan *plan) {
  gn_free(host, plan->lights.items);
  gn_free(host, plan->earlier.items);
}
