// The picture in panes of some dozens of blocks. In most, the blocks leave no pixel to answer, or
// even to write, and passes over the screen leave those out. panes.glsl is its other half.
#pragma once

#include "screen/blocks.h"

// Starts as all zeros.
typedef struct panes {
  texture states, runs;
  texture whole_rows;  // In place of `runs`, while every pane is open.
  GLuint framebuffer;
  int run_count;  // In whichever of the two is bound.
} panes;

// Starts a light, with work left in every pane.
bool gn_panes_open(device *device, panes *panes);

// Takes each pane's state from its blocks' answers. If the mask `is_lit` already, those that are
// wholly lit need nothing written.
bool gn_panes_sum_up(device *device, panes *panes, const blocks *blocks, bool is_lit);

// Draws with a program whose vertices come from pane_cover.glsl.
void gn_draw_panes(const device *device, const panes *panes);

uint64_t gn_panes_bytes(const panes *panes);
void gn_panes_destroy(device *device, panes *panes);
