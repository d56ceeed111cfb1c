// A town's main street in the evening, under a soft sun and 16 lamps. It runs along Z.
#pragma once

#include "load/model.h"

// Trees, benches and lamp posts stand in rows of this half length: the lamps this far to each side,
// and the rest in the middle.
#define PROMENADE_HALF_LENGTH 21.0F
#define PROMENADE_LAMP_X 5.6F

void build_promenade(model *model);
