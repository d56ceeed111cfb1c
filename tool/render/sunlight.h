// Chooses a sun for a scene that has no light.
#pragma once

#include "render/renderer.h"

// From over the camera's left shoulder, so that shadows fall where they can be seen.
light choose_sun(const camera *camera);

// For a camera among walls: the same if it lights enough of the view, and else a sun that does, or
// the one that lights most. The shot needs no lights.
bool choose_sun_indoors(renderer *renderer, shot shot, light *out);
