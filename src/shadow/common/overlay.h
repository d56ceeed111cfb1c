// Draws over the host's picture.
#pragma once

#include "shadow/technique.h"

// Hues for tint.glsl.
static const float NO_TINT = -1, PINK_TINT = 0.9F;

// Successive numbers get hues that are far apart.
static inline float numbered_tint(int number) { return 0.99F * fmodf(0.382F * (float)number, 1); }

// Runs `resolve` into the draft, with the job's `shown` set, and tints the picture by that.
bool gn_show_tints(const job *job, gn_debug what, bool (*resolve)(const struct job *));

// In the viewport's lower left corner, as large as it fits.
bool gn_show_depth(const job *job, const texture *depth);

// Multiplies the picture by the view's masks, from `first` on.
bool gn_darken_picture(device *device, const view *view, int first, int count,
                       const float removed[3]);
