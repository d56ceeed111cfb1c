// Times frames with and without shadows.
#pragma once

#include "commands/stage.h"

// Medians.
typedef struct timing {
  double frame_ms, base_ms;
} timing;

// Returns when the GPU has finished it.
bool draw_whole_frame(renderer *renderer, shot shot, shadow_source source);

// It counts as one thing of the job in progress. Leaves the last frame's masks in the renderer,
// with the scene as it was given.
bool time_frames(stage *stage, motion motion, int frames, timing *out);
