// Draws a frame: chooses each light's technique, and gives it a mask to fill.
#pragma once

#include "shadow/common/caster_pass.h"
#include "shadow/technique.h"

enum { TECHNIQUE_COUNT = GN_TECHNIQUE_MAP + 1 };

// Starts as all zeros.
typedef struct renderer {
  void *shared[TECHNIQUE_COUNT];
  caster_pass caster_pass;
} renderer;

// GL must be in the state that gn_state_reset leaves.
bool gn_renderer_draw(device *device, renderer *renderer, scene *scene, view *view,
                      const frame *frame);

// Frees all that a view holds.
void gn_renderer_release_view(device *device, view *view);

void gn_renderer_destroy(device *device, renderer *renderer);
