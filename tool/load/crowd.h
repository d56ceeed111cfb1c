// The built-in scene `crowd`: skinned people who walk up and down a promenade.
#pragma once

#include "load/model.h"

enum { CROWD_WALKERS = 200 };

// The walkers are the last instances, and share a few meshes. Its one clip starts at its rest pose.
void build_crowd(model *model, int walkers);
