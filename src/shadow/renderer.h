// Draws a frame: each light's broad maps, if the view has them, and then its mask.
#pragma once

#include "shadow/errand.h"

bool gn_renderer_draw_frame(const errand *errand);

// These draw into the host's framebuffer.
bool gn_renderer_draw_stencil(const errand *errand, const light *light);
bool gn_renderer_draw_debug(const errand *errand, const light *light, gn_debug what);

uint64_t gn_renderer_mesh_bytes(const renderer *renderer);

// Frees all that a view holds.
void gn_renderer_release_view(device *device, renderer *renderer, view *view);

void gn_renderer_destroy(device *device, renderer *renderer);
