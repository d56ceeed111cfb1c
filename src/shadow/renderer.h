// Draws a frame: chooses each light's technique, and gives it a mask to fill.
#pragma once

#include "shadow/common/caster_pass.h"
#include "shadow/technique.h"

enum { TECHNIQUE_COUNT = GN_TECHNIQUE_EXACT + 1 };

// Starts as all zeros.
typedef struct renderer {
  void *shared[TECHNIQUE_COUNT];
  caster_pass caster_pass;
} renderer;

// One call's worth. GL must be in the state that gn_state_reset leaves.
typedef struct errand {
  device *device;
  renderer *renderer;
  scene *scene;
  view *view;
  const frame *frame;
  const light *light;  // For the two that draw to the host.
  host_target host_target;
} errand;

bool gn_renderer_draw_masks(const errand *errand);
bool gn_renderer_draw_stencil(const errand *errand);
bool gn_renderer_draw_debug(const errand *errand);

uint64_t gn_renderer_mesh_bytes(const renderer *renderer);

// Frees all that a view holds.
void gn_renderer_release_view(device *device, view *view);

void gn_renderer_destroy(device *device, renderer *renderer);
