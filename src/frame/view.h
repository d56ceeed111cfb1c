// What the GL back end keeps: for a context, and for each of its views.
#pragma once

#include "technique/technique.h"
#include "trace/tracer.h"

// Starts as all zeros, but for its `gpu`.
typedef struct renderer {
  gpu gpu;
  shared_state shared;
  texture blank, blank_layers;  // Stand behind samplers of gn_shadow's that have nothing to read.
} renderer;

// Starts as all zeros.
typedef struct gl_view {
  // Two for each slot, the second for an overlay; NULL for one that has no state yet.
  ARRAY(light_state *) lights;
  surfaces surfaces;
  reduction reduction;
  mask_targets targets;
  page_pool pages;
  glass_array glass;

  // Of the latest frame.
  frame frame;
  stopwatch stopwatch;
  pass_notes passes;
  bool has_surfaces;
  uint64_t lamp_refits;  // The atlas's, when the lookup's table was written.

  struct read_back {  // For the CPU back end, and gn_read_mask.
    ARRAY(float) depth, normals;
    texture depth_bits;
  } read_back;
} gl_view;

// One call's arguments, between gn_gpu_enter and gn_gpu_leave.
typedef struct view_call {
  renderer *renderer;
  scene *scene;
  const gn_view_desc *desc;
  const view_plan *plan;  // Of the frame that is being drawn, or else of the latest.
  gl_view *view;
} view_call;

static inline size_t state_number(const light_plan *plan) {
  return 2 * (size_t)pool_slot_of(plan->light.id) + plan->is_overlay;
}

// The plan's state, made if need be. NULL on failure.
light_state *gn_ensure_light_state(view_call call, const light_plan *plan);

// The light must have a state.
static inline light_context context_of(const gl_view *view, const light_plan *plan) {
  return (light_context){plan, view->lights.items[state_number(plan)]};
}

// Gives every planned light a state, and frees what others have long had no use for.
bool gn_ensure_light_states(view_call call);

frame_context gn_frame_context(view_call call, const frame *frame);
const technique *gn_technique_of(const light_plan *plan);

// The first brings the GPU's copies of the meshes up to date, and skins them. Call the second if
// what it recorded was not submitted.
bool gn_update_meshes(const frame_context *frame, bool for_rays);
void gn_forget_meshes(shared_state *shared);

void gn_view_release(renderer *renderer, gl_view *view);
void gn_shared_release(gpu *gpu, shared_state *shared);
void gn_renderer_release(renderer *renderer);
