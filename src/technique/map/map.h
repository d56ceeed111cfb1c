// The draws of shadow maps, for the techniques that build on them.
#pragma once

#include "technique/technique.h"

// Answers the pixels that the light's fitted cascades cover. The last of a light's draws answers
// the rest too, as if nothing shaded them.
draw gn_fitted_draw(const frame_context *frame, light_context light, bool is_last);
