// Times each technique beside the baseline, while the camera walks and the sun moves.
#pragma once

#include "check/findings.h"
#include "check/trial.h"

// Adds a row for the baseline, and one for each technique that works on any surface.
bool race_scene(const gl_context *gl, const trial_scene *scene, findings *findings);
