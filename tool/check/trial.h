// One scene in a plain host, with the CPU back end beside it to say what is right.
#pragma once

#include "render/renderer.h"

typedef struct trial_scene {
  const char *name;
  void (*build)(model *model);
  bool shows_only_floor;  // So that planar shadows can be judged.
  bool is_soft;           // With glass too, so that volumes cannot be.
} trial_scene;

enum { TRIAL_SCENES = 5 };
extern const trial_scene TRIAL_SCENE_LIST[TRIAL_SCENES];

// It stays at its address.
typedef struct trial {
  model model;
  shot shot;
  renderer on_gl, on_cpu;
} trial;

// It must be closed even if this fails.
bool trial_open(const gl_context *gl, const trial_scene *scene, int width, int height, trial *out);
void trial_close(trial *trial);

// The library starts afresh with it.
void trial_use(trial *trial, gn_technique technique);

// Sets the camera and the lights as they are in a frame of a walk.
void trial_walk(trial *trial, int frame);

// Moves one of the casters by a step.
bool trial_nudge(trial *trial);

// The share of the pixels, in percent, at which a light's mask is far outside all that the CPU's
// has within a pixel of them. Anti-aliasing makes none; acne, leaks and seams do.
bool trial_count_blots(trial *trial, int light, const image *mask, double *percent);

// The same for the worst of the library's latest masks.
bool trial_judge(trial *trial, double *percent);
