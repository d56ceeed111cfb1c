// Fits cascades to the whole view frustum, for when nothing is known of what is visible in it.
#pragma once

#include "geometry/camera.h"
#include "geometry/cascade.h"

// From eye space to face space, within the face and the light's range.
box gn_casters_in_face(const light_space *space, const face *face, box casters);

// Every point in the frustum that a caster can shade lies in some cascade.
void gn_fit_to_frustum(const light_space *space, const camera *camera, const softness *softness,
                       int atlas_size, cascade_plan *out);
