// The table of functions that every technique is behind.
#pragma once

#include "scene/scene.h"
#include "scene/view.h"

// One light's mask to draw. The frame and the Light block are bound, and the mask is all 1.
typedef struct job {
  device *device;
  const scene *scene;
  view *view;
  const frame *frame;
  const light *light;
  light_space space;
  int mask;
  struct caster_pass *caster_pass;
  void *shared;  // The technique's state for the whole context. It starts as all zeros.
  void *kept;    // Its state for this light in this view. So does that.
} job;

typedef struct technique {
  size_t shared_size, kept_size;
  bool (*draw)(const job *job);
  void (*release_shared)(device *device, void *shared);
} technique;

extern const technique gn_map_technique;
