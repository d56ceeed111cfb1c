// What belongs to one camera.
#pragma once

#include "gl/stopwatch.h"
#include "scene/light.h"
#include "screen/history.h"
#include "screen/masks.h"
#include "screen/page_pool.h"
#include "screen/panes.h"
#include "screen/survey.h"

enum { NO_MASK = -1 };

// The parts of a frame that gn_stats times.
typedef enum timed_part { TIME_SURVEY, TIME_CASTERS, TIME_MASKS, TIME_RAYS } timed_part;

// One light in one view.
typedef struct view_light {
  uint64_t light_id;
  gn_technique technique;
  void *kept;                 // The technique's own, from frame to frame.
  struct broad_light *broad;  // NULL unless the view has drawn broad maps for it.
  double texels;              // Its share of the maps' pool.
  double page_share;          // Of the pages' pool, from 0 to 1.

  // In the latest frame.
  bool is_enabled, is_traced;
  int mask;
  rect area;         // The pixels that it can reach.
  bool is_recalled;  // Its mask started as that of the frame before.
  gn_stats stats;

  struct drawn_mask {
    bool is_latest;  // It is in the view's masks, or was when this frame began.
    uint64_t age;    // The frames in a row before it that could start from the one before.
    int mask, mask_count;
    light light;
    double texels, page_share;
    uint64_t sections_version, changes_seen;
  } drawn;  // As shadow/common/recall.h uses it.
} view_light;

typedef struct view {
  gn_view_desc desc;  // With the defaults filled in.
  bool pool_was_full;
  blocks blocks;
  panes panes;
  survey survey;
  masks masks;
  history history;
  ARRAY(view_light) lights;
  page_pool pages;
  struct own_textures {
    texture depth, normals;
    GLuint framebuffer;
  } own;  // Made only if passes cannot read the host's.
  struct read_back {
    ARRAY(float) depth, normals;
    texture depth_bits;  // Only on ES, which cannot read depth.
    GLuint framebuffer;
  } read_back;  // For the CPU back end.
  texture lookup_table;
  stopwatch stopwatch;

  // Of the latest frame.
  bool is_finished;
  int mask_count;
  camera camera;
  double eye_error;  // How well the host can know a point's place from the eye.
} view;

static inline bool view_has_masks(const view *view) {
  return view->desc.output != GN_OUTPUT_LOOKUP;
}

// NULL unless the light was enabled in the latest frame, and that was finished.
static inline const view_light *view_drawn_light(const view *view, uint64_t light_id) {
  FOR_EACH (const view_light, entry, view->lights)
    if (view->is_finished && entry->light_id == light_id && entry->is_enabled) return entry;
  return NULL;
}

// Whether the light's mask is read from broad maps.
static inline bool has_broad_mask(const view *view, const view_light *entry) {
  return view->desc.broad_masks && entry->technique == GN_TECHNIQUE_MAP;
}

static inline bool needs_broad_maps(const view *view, const view_light *entry) {
  return entry->is_enabled && (view->desc.output != GN_OUTPUT_MASKS || has_broad_mask(view, entry));
}

// Whether the light's technique runs on GL.
static inline bool draws_own_mask(const view *view, const view_light *entry) {
  return entry->mask != NO_MASK && !entry->is_traced && !has_broad_mask(view, entry);
}
