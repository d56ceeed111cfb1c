// An anti-aliased picture: the average of frames, each shifted by part of a pixel.
#pragma once

#include "render/renderer.h"

bool picture_draw(renderer *renderer, const shot *shot, image *out);
