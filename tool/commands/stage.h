// What the drawing commands share: a loaded scene, a renderer, and the shot that the flags ask for.
#pragma once

#include "commands/settings.h"
#include "render/headless.h"

typedef struct stage {
  model model;
  headless headless;
  renderer renderer;
  shot shot;
} stage;

// The stage must be closed even if this fails.
bool stage_open(const settings *settings, bool wait_for_gpu, stage *stage);
void stage_close(stage *stage);

// To free. It is numbered if there are several lights.
char *stage_mask_path(const stage *stage, const char *path, ptrdiff_t number);

// Writes the latest frame's masks.
bool stage_write_masks(const stage *stage, const char *path);
