// Every way of drawing a scene's shadows, held against the reference.
#pragma once

#include "commands/stage.h"

typedef struct entry {
  label technique, filter, path;  // As the flags spell them.
  label name;                     // Those three, less what is the default.
  const char *left_out;           // Why it was not run, or NULL.
  const char *note;               // What it cannot do in this scene, or NULL.
  double error_percent, shadow_ms, frame_ms, memory_mb;
  image picture;  // RGBA.
  image errors;   // Two channels: false shadow and false light, of the light that has the most.
} entry;

typedef struct comparison {
  entry *entries;  // A list. The reference is first.
  label scene, renderer;
  int width, height;
} comparison;

// It must be destroyed even if this fails.
bool comparison_run(stage *stage, comparison *out);
void comparison_destroy(comparison *comparison);
