#include "shadow/choice.h"

#include "base/diagnostics.h"

// Past these, exact shadows take too much memory, too long to refit, or too many rays.
static const double MAX_TRIANGLES = 4e6, MAX_DEFORMING_TRIANGLES = 1e5, MAX_EXACT_LIGHTS = 4;

// From this many in all the casters, pages that last beat maps that a moving camera must draw
// again.
static const double VAST_TRIANGLES = 4e6;

// A choice is undone only when the scene is past its limit by this factor.
static const double RECOVERY = 0.5;

void gn_weigh_scene(scene *scene, gn_gl_level level) {
  double bustle = greater((double)scene->deforming_triangles / MAX_DEFORMING_TRIANGLES,
                          (double)scene->lights.live / MAX_EXACT_LIGHTS);
  double load = greater((double)scene->triangles / MAX_TRIANGLES, bustle);
  scene->is_heavy = load > (scene->is_heavy ? RECOVERY : 1);
  double against_pages =
      greater(VAST_TRIANGLES / greater((double)scene->placed_triangles, 1), bustle);
  scene->suits_pages =
      level == GN_GL_43 && against_pages <= (scene->suits_pages ? 1 / RECOVERY : 1);
}

// Pages pay only by lasting, and a view that waits must not depend on what came before.
static gn_technique automatic(const scene *scene, const view *view, const light *light) {
  if (view->desc.broad_masks) return GN_TECHNIQUE_MAP;
  if (scene->suits_pages && light_is_crisp(light) && !light->has_moved && !view->desc.wait_for_gpu)
    return GN_TECHNIQUE_VIRTUAL;
  return scene->is_heavy ? GN_TECHNIQUE_MAP : GN_TECHNIQUE_EXACT;
}

static gn_technique preferred(const scene *scene, const view *view, const light *light) {
  gn_technique asked =
      light->technique == GN_TECHNIQUE_AUTO ? automatic(scene, view, light) : light->technique;
  bool needs_map = !view_has_masks(view) ||
                   (asked == GN_TECHNIQUE_EXACT && !light_is_crisp(light)) ||
                   (asked == GN_TECHNIQUE_VIRTUAL && light->filter == GN_FILTER_EVSM);
  return needs_map ? GN_TECHNIQUE_MAP : asked;
}

gn_technique gn_choose_technique(const scene *scene, const view *view, const light *light) {
  gn_technique chosen = preferred(scene, view, light);
  if (scene->sections.count && chosen == GN_TECHNIQUE_VOLUME)
    chosen = light_is_crisp(light) ? GN_TECHNIQUE_EXACT : GN_TECHNIQUE_MAP;
  bool needs_map =
      (chosen == GN_TECHNIQUE_EXACT && scene->host_drawn_casters) ||
      (chosen == GN_TECHNIQUE_VIRTUAL && (scene->host_drawn_casters || scene->sections.count));
  return needs_map ? GN_TECHNIQUE_MAP : chosen;
}

void gn_explain_choice(host *host, const scene *scene, const view *view, const light *light) {
  gn_technique chosen = gn_choose_technique(scene, view, light);
  if (light->technique != GN_TECHNIQUE_AUTO && chosen != preferred(scene, view, light))
    gn_report(host, GN_WARNING_TECHNIQUE_REPLACED, "The light's technique cannot cast %s",
              scene->host_drawn_casters ? "through a draw callback" : "casters that are cut");
  if (scene->host_drawn_casters && (chosen == GN_TECHNIQUE_VOLUME || chosen == GN_TECHNIQUE_PLANAR))
    gn_report(host, GN_WARNING_CASTER_IGNORED,
              "Volumes and planar shadows leave out casters that have a draw callback");
}
