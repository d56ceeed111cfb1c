// An anti-aliased picture: the average of frames, each shifted by part of a pixel.
#pragma once

#include "render/renderer.h"

// Sets the shot's exposure: a dim picture, such as an interior, is brightened as an eye would.
bool picture_meter(renderer *renderer, shot *shot);

// RGBA, to free: the one frame that was last shaded.
image picture_read(const shot *shot);

// RGB, or RGBA for a transparent shot. It counts as one thing of the job in progress.
bool picture_draw(renderer *renderer, const shot *shot, image *out);
