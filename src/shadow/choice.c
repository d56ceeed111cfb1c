#include "shadow/choice.h"

// Past these, exact shadows take too much memory, too long to refit, or too many rays.
static const double MAX_TRIANGLES = 4e6, MAX_DEFORMING_TRIANGLES = 1e5, MAX_EXACT_LIGHTS = 4;

// A scene that was too heavy must fall to this share of every limit.
static const double RECOVERY = 0.5;

void gn_weigh_scene(scene *scene) {
  double load = greater((double)scene->triangles / MAX_TRIANGLES,
                        greater((double)scene->deforming_triangles / MAX_DEFORMING_TRIANGLES,
                                (double)scene->lights.live / MAX_EXACT_LIGHTS));
  scene->is_heavy = load > (scene->is_heavy ? RECOVERY : 1);
}

gn_technique gn_choose_technique(const scene *scene, const light *light) {
  gn_technique asked = light->technique;
  if (asked != GN_TECHNIQUE_AUTO && asked != GN_TECHNIQUE_EXACT) return asked;
  return light_is_crisp(light) && (asked == GN_TECHNIQUE_EXACT || !scene->is_heavy)
             ? GN_TECHNIQUE_EXACT
             : GN_TECHNIQUE_MAP;
}
