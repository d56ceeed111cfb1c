// A floor under a model that has none.
#pragma once

#include "load/model.h"

// As the last instance, which is not yet placed.
void ground_add(model *model);
void ground_remove(model *model);

// Square to an axis, through `center`, and so wide that it fills the background of a subject of
// this radius.
pose ground_pose(place center, vec3s up, float radius);
