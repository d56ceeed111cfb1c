// What is written over the picture: the state, the times, the help and the split's labels.
#pragma once

#include "view/viewer.h"

bool panels_draw(viewer *viewer);
