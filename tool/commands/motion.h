// What moves while `bench` times frames, so that no cache can hide work that a game would have.
#pragma once

#include "commands/stage.h"

typedef struct mover {
  motion motion;
  camera camera;  // As given, and so are the next two.
  light *lights;
  pose pose;
  int instance;
  vec3s step;      // The instance's, in each frame.
  double seconds;  // As given.
} mover;

bool mover_create(stage *stage, motion motion, mover *out);

// Sets the scene as it is this many frames before it is as given.
bool mover_apply(const mover *mover, stage *stage, int frames_left);

void mover_destroy(mover *mover);
