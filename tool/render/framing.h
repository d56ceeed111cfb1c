// Chooses a camera for a model that brings none.
#pragma once

#include "render/renderer.h"
#include "render/subject.h"

// Sets the eye and the target for the shot's size and angle: outside the subject, unless it is a
// building with more to see inside. The shadows of the shot's suns, or of the default one, are
// kept in view. If it `turns`, it fits from every side.
bool frame_subject(renderer *renderer, const subject *subject, bool turns, shot *shot);

// Besides the ground. -1 on failure.
ptrdiff_t count_things_seen(renderer *renderer, shot shot);

// Sets whichever of the near and far planes are 0.
void choose_clip_planes(const model *model, camera *camera);
