// Which technique and which back end a light gets.
#pragma once

#include "geometry/frame.h"
#include "scene/scene.h"

// What the choice goes by, beside the scene, the view and the light.
typedef struct policy {
  gn_backend backend;  // Never GN_BACKEND_AUTO.
  gn_gl_level level;   // 0 with no GL.
  bool traces_on_cpu, is_heavy, suits_pages;
} policy;

// Once a frame, before any choice. It looks only at what exists, and not at what is in view or
// enabled, so that the choice cannot flicker.
void gn_weigh_scene(policy *policy, const scene *scene, const frame *frame);

gn_technique gn_choose_technique(const policy *policy, const scene *scene, const gn_view_desc *view,
                                 const light *light);

static inline bool technique_has_only_hard_edges(gn_technique technique) {
  return technique == GN_TECHNIQUE_VOLUME || technique == GN_TECHNIQUE_PLANAR;
}

static inline bool policy_traces(const policy *policy, gn_technique technique) {
  return policy->traces_on_cpu && technique == GN_TECHNIQUE_EXACT;
}

// Once for each light that has just been given a technique: warns if that cannot do what was asked.
void gn_explain_choice(host *host, const policy *policy, const scene *scene,
                       const gn_view_desc *view, const light *light);
