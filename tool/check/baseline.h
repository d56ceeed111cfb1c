// What a renderer would write for itself: four cascades of 2048x2048 for a sun, drawn in every
// frame, with a slope bias and four bilinear taps. It owes nothing to the library.
#pragma once

#include "render/renderer.h"

enum { BASELINE_CASCADES = 4 };

typedef struct baseline {
  GLuint maps[BASELINE_CASCADES], framebuffers[BASELINE_CASCADES];
  GLuint mask, mask_framebuffer, program, no_vertices;
  model_program depth_only;
} baseline;

// It must be destroyed even if this fails.
bool baseline_create(const gl_context *gl, const shot *shot, baseline *out);

// Draws the first light's mask from the renderer's depth, and leaves its framebuffer bound.
bool baseline_draw(baseline *baseline, renderer *renderer, const shot *shot);

// One channel, to free.
image baseline_read_mask(const baseline *baseline, const shot *shot);

void baseline_destroy(baseline *baseline);
