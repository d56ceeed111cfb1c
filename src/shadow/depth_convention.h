// Notices a frame whose reversed_depth or clip_zero_to_one is not how its depth was drawn.
#pragma once

#include "shadow/errand.h"

// Call it after a frame. It asks nothing of GL, and warns once for each setting of the two flags.
void gn_check_depth_convention(const errand *errand);
