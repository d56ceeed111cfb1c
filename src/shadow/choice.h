// Which technique a light gets.
#pragma once

#include "scene/scene.h"
#include "scene/view.h"

// Once a frame, before any choice. It looks only at what exists, and not at what is in view or
// enabled, so that the choice cannot flicker.
void gn_weigh_scene(scene *scene, gn_gl_level level);

gn_technique gn_choose_technique(const scene *scene, const view *view, const light *light);

// Once for each light that has just been given a technique: warns if that cannot do what was asked.
void gn_explain_choice(host *host, const scene *scene, const view *view, const light *light);

// Whether the light's mask is read from broad maps.
static inline bool has_broad_mask(const view *view, const view_light *entry) {
  return view->desc.broad_masks && entry->technique == GN_TECHNIQUE_MAP;
}

static inline bool needs_broad_maps(const view *view, const view_light *entry) {
  return entry->is_enabled && (view->desc.output != GN_OUTPUT_MASKS || has_broad_mask(view, entry));
}

// Whether the light's technique runs.
static inline bool draws_own_mask(const view *view, const view_light *entry) {
  return entry->mask != NO_MASK && !has_broad_mask(view, entry);
}
