// What a view remembers while its camera holds still, so that pixels which nothing has disturbed
// can keep their answers. history.glsl is its other half.
#pragma once

#include "screen/blocks.h"

// Starts as all zeros.
typedef struct history {
  texture ages, older_ages;  // For each block: a hash of its depths, and how long that has lasted.
  GLuint framebuffer;
  bool is_current;
} history;

// Call it in each of a run of frames with one camera. The frame must be bound.
bool gn_history_update(device *device, history *history, const camera *camera);

uint64_t gn_history_bytes(const history *history);
void gn_history_destroy(device *device, history *history);
