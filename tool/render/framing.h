// Chooses a camera and a light for a model that brings none.
#pragma once

#include "render/renderer.h"

// A part is a stray if it reaches this many times as far from the middle as most parts do.
#define STRAY_RATIO 12.0F

// What is worth looking at: the model without its floor and its far-flung strays.
typedef struct subject {
  place center;
  extent bounds;  // About the centre.
} subject;

subject find_subject(const model *model);

// Sets the eye and the target for the shot's size and angle: outside the subject, unless it is a
// building with more to see inside. If it `turns`, it fits from every side.
bool frame_subject(renderer *renderer, const subject *subject, bool turns, shot *shot);

// Besides the ground.
bool sees_anything(renderer *renderer, shot shot);

// Sets whichever of the near and far planes are 0.
void choose_clip_planes(const model *model, camera *camera);

// From over the camera's left shoulder, so that shadows fall where they can be seen.
light choose_sun(const camera *camera);
