// Draws a scene with each surface coloured by its hours of sun.
#pragma once

#include "commands/stage.h"
#include "sun/hours.h"

// From dark blue at a share of 0 to pale yellow at 1.
vec3s heat_color(double share);

// RGB, to free even if this fails. The palest colour is for the whole of the path's hours.
bool heat_map_draw(stage *stage, const sun_meter *meter, const sun_sample *path, image *out);
