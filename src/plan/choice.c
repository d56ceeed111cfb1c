#include "plan/choice.h"

#include "base/diagnostics.h"

// Past this, exact shadows on GL take too much memory.
static const double MAX_TRIANGLES = 4e6;

// Only so many lights get rays or pages, which cost more for each light than maps do.
enum { LEADING_LIGHTS = 4 };

// From this many in the rigid casters, pages that last beat maps that a moving camera must draw
// again.
static const double VAST_TRIANGLES = 4e6;

// A choice is undone only when the scene is past its limit by this factor.
static const double RECOVERY = 0.5;

// Under depth_from_casters, only GL can see the surfaces that callbacks draw.
void gn_weigh_scene(policy *policy, const scene *scene, const frame *frame) {
  policy->traces_on_cpu =
      policy->backend == GN_BACKEND_CPU && !(frame->source.is_casters && scene->host_drawn_casters);
  policy->is_heavy = (double)scene->triangles / MAX_TRIANGLES > (policy->is_heavy ? RECOVERY : 1);
  double rigid = (double)(scene->placed_triangles - scene->skinned_triangles);
  double against_pages = VAST_TRIANGLES / greater(rigid, 1);
  policy->suits_pages =
      policy->level == GN_GL_43 && against_pages <= (policy->suits_pages ? 1 / RECOVERY : 1);
}

// Suns lead, and then the oldest lights, so a light's technique never hangs on one that matters
// less.
static bool leads(const scene *scene, const light *light) {
  int ahead = 0;
  FOR_EACH_LIVE (const struct light, other, scene->lights) {
    bool is_alike = other->emitter.is_sun == light->emitter.is_sun;
    ahead += is_alike ? other->serial < light->serial : other->emitter.is_sun;
    if (ahead == LEADING_LIGHTS) return false;
  }
  return true;
}

// Pages pay only by lasting, and a view that waits must not depend on what came before.
static gn_technique automatic(const policy *policy, const scene *scene, const gn_view_desc *view,
                              const light *light) {
  if (view->broad_masks) return GN_TECHNIQUE_MAP;
  if (policy->traces_on_cpu) return GN_TECHNIQUE_EXACT;
  if (!leads(scene, light) || !light_has_hard_edges(light)) return GN_TECHNIQUE_MAP;
  if (policy->suits_pages && !light->has_moved && !view->wait_for_gpu) return GN_TECHNIQUE_VIRTUAL;
  return policy->is_heavy ? GN_TECHNIQUE_MAP : GN_TECHNIQUE_EXACT;
}

static gn_technique preferred(const policy *policy, const scene *scene, const gn_view_desc *view,
                              const light *light) {
  gn_technique asked = light->technique == GN_TECHNIQUE_AUTO ? automatic(policy, scene, view, light)
                                                             : light->technique;
  bool needs_map = view->output == GN_OUTPUT_LOOKUP ||
                   (asked == GN_TECHNIQUE_EXACT && light_is_blurred(light)) ||
                   (asked == GN_TECHNIQUE_VIRTUAL && light->filter == GN_FILTER_EVSM);
  return needs_map ? GN_TECHNIQUE_MAP : asked;
}

gn_technique gn_choose_technique(const policy *policy, const scene *scene, const gn_view_desc *view,
                                 const light *light) {
  gn_technique chosen = preferred(policy, scene, view, light);
  if (scene->sections.count && chosen == GN_TECHNIQUE_VOLUME)
    chosen = light_has_hard_edges(light) ? GN_TECHNIQUE_EXACT : GN_TECHNIQUE_MAP;
  return chosen == GN_TECHNIQUE_VIRTUAL && scene->sections.count ? GN_TECHNIQUE_MAP : chosen;
}

void gn_explain_choice(host *host, const policy *policy, const scene *scene,
                       const gn_view_desc *view, const light *light) {
  gn_technique chosen = gn_choose_technique(policy, scene, view, light);
  if (light->technique != GN_TECHNIQUE_AUTO && chosen != preferred(policy, scene, view, light))
    gn_report(host, GN_WARNING_TECHNIQUE_REPLACED,
              "The light's technique cannot cast casters that are cut");
  if (scene->host_drawn_casters && technique_has_only_hard_edges(chosen))
    gn_report(host, GN_WARNING_CASTER_IGNORED,
              "Volumes and planar shadows leave out casters that have a draw callback");
}
