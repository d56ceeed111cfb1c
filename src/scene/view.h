// What belongs to one camera.
#pragma once

#include "scene/masks.h"
#include "scene/survey.h"

enum { NO_MASK = -1 };

// One light in one view.
typedef struct view_light {
  uint64_t light_id;
  gn_technique technique;
  int mask;       // Its number in the latest frame.
  void *kept;     // The technique's own, from frame to frame.
  double texels;  // Its share of the pool.
} view_light;

typedef struct view {
  bool wait_for_gpu;
  uint32_t pool_texels;
  bool pool_was_full;
  survey survey;
  masks masks;
  ARRAY(view_light) lights;
  bool has_masks;  // Whether the latest frame was finished.
  gn_view_stats stats;
} view;
