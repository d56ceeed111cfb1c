// Finds a scene's floor, for planar shadows to fall on.
#pragma once

#include "load/model.h"

// The level that has the most area, of those below the camera. If there is none, it warns and gives
// the scene's lowest level.
void find_floor(const model *model, const camera *camera, double plane[4]);

bool has_floor(const model *model, const camera *camera);

// The world's up, as a camera suggests it: +Y unless the camera's own is nearer another axis.
vec3s camera_up_axis(const camera *camera);
