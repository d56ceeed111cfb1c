// The table of functions that every technique is behind.
#pragma once

#include "scene/scene.h"
#include "scene/view.h"

// One light's mask to draw. The frame and the Light block are bound. The mask is all 1, except that
// a lamp with a range starts with 0 on every surface.
typedef struct job {
  device *device;
  const scene *scene;
  view *view;
  const frame *frame;
  const light *light;
  light_space space;
  int mask;
  double texels;  // The most that its maps may take.
  struct caster_pass *caster_pass;
  host_target host_target;  // For what is drawn into the host's own framebuffer.
  void *shared;             // The technique's state for the whole context. It starts as all zeros.
  void *kept;               // Its state for this light in this view. So does that.
} job;

// All but `draw` may be left out.
typedef struct technique {
  size_t shared_size, kept_size;
  bool uses_survey;
  bool (*draw)(const job *job);
  bool (*draw_debug)(const job *job);
  uint64_t (*count_mesh_bytes)(const void *shared);  // GPU memory that holds meshes.
  void (*release_shared)(device *device, void *shared);
  void (*release_kept)(device *device, void *kept);
} technique;

extern const technique gn_map_technique, gn_volume_technique, gn_planar_technique,
    gn_exact_technique;

// Counts the light's volumes in the host's stencil buffer. The job must be gn_volume_technique's.
bool gn_volumes_to_stencil(const job *job);
