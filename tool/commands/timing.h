// Times frames with and without shadows.
#pragma once

#include "commands/stage.h"

// Medians.
typedef struct timing {
  double frame_ms, base_ms;
  double render_ms;     // The calls to the library.
  double cpu_trace_ms;  // The part of those that its CPU back end took.
} timing;

// Returns when the GPU has finished it.
bool draw_whole_frame(renderer *renderer, shot shot, shadow_source source);

// It counts as one thing of the job in progress. Leaves the last frame's masks in the renderer,
// with the scene as it was given.
bool time_frames(stage *stage, motion motion, int frames, timing *out);
