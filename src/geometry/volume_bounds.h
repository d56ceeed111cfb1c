// Where the shadow volume of a box can go. All is camera-relative, and lights are homogeneous
// points.
#pragma once

#include "geometry/camera.h"

// Whether any of the volume can be between the frustum's sides and in front of the camera.
bool gn_volume_meets_frustum(const camera *camera, vec4 light, box caster);

// Whether the volume can touch the near rectangle, so that counting from there would be wrong.
bool gn_volume_meets_near_plane(const camera *camera, vec4 light, box caster);
