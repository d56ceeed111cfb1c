// What a frame will do for each light: its technique, its back end, its mask and its texels.
#pragma once

#include "geometry/receivers.h"
#include "plan/choice.h"

enum { NO_MASK = -1 };

// Rays and pages on GL take only rigid casters, and the CPU takes none that the host draws. A light
// then has a second plan, its overlay: maps of the other casters, which darken the same mask.
typedef struct light_plan {
  light light;
  gn_technique technique;
  bool is_on_cpu;  // Such lights have the first masks.
  int mask;
  bool shares_mask;  // With an earlier light, since neither reaches any pixel.
  bool has_overlay, is_overlay;
  unsigned groups;   // Of the casters that its maps hold.
  rect area;         // The pixels that it can reach.
  bool is_resolved;  // Its visibility on GL is smoothed, or tinted by glass, before it is its mask.

  // Fitted cascades follow the visible surfaces. Stable ones serve the lookup, broad masks, and any
  // surface that the fitted ones did not foresee.
  bool is_fitted, has_stable_maps;
  bool has_broad_maps;  // Its stable cascades are more than a fallback.

  // The rest is known once the texels have been shared.
  double seen_pixels;  // About how many are expected within its reach.
  double fitted_texels, stable_texels;
  double page_share;  // Of the view's pages, from 0 to 1.
  float pool_share;

  // Its shares of the view's pool, which last from frame to frame. The first is for its mask, and
  // is split between fitted cascades and their fallback.
  struct texel_shares {
    double mask, broad;
  } texels;
} light_plan;

// Starts as all zeros.
typedef struct view_plan {
  ARRAY(light_plan) lights,
      earlier;                   // Of this frame and the last: by slot, each before its overlay.
  int channels, layers;          // Of the masks' texture: enough for any frame so far.
  int mask_count, traced_count;  // In channels: all that are used, and the CPU's.
  bool has_warned_of_pool, has_warned_of_glass;
} view_plan;

// It leaves the plan as it was if it fails.
bool gn_plan_frame(host *host, const policy *policy, const scene *scene, const gn_view_desc *view,
                   const camera *camera, view_plan *plan);

// NULL unless the light is in the plan.
const light_plan *gn_find_light_plan(const view_plan *plan, uint64_t light_id);

static inline const light_plan *plan_overlay(const light_plan *plan) {
  return plan->has_overlay ? plan + 1 : NULL;
}

void gn_plan_destroy(host *host, view_plan *plan);

static inline bool plan_has_gl_mask(const light_plan *plan) {
  return plan->mask != NO_MASK && !plan->is_on_cpu;
}

// Whether its technique draws anything on GL, and not only its stable cascades.
static inline bool plan_uses(const light_plan *plan, gn_technique technique) {
  return plan->technique == technique && plan_has_gl_mask(plan) && !rect_is_empty(plan->area);
}

// A lamp that reaches none of the expected surfaces.
static inline bool plan_is_hidden(const light_plan *plan) { return !(plan->seen_pixels > 0); }

static inline bool view_has_lookup(const gn_view_desc *view) {
  return view->output == GN_OUTPUT_LOOKUP || view->output == GN_OUTPUT_BOTH;
}

// texels.c: the first says which maps a light has. The second shares the view's pools among them,
// by the surfaces that the frame is expected to show; `receivers` is NULL if those are not known.
void gn_choose_maps(const gn_view_desc *view, light_plan *plan);
void gn_share_texels(host *host, const gn_view_desc *view, const frame *frame,
                     const receiver_list *receivers, view_plan *plan);
