#pragma once

#include "load/model.h"

// A mesh in which equal corners are one vertex. It takes over the list, of three to a triangle.
mesh weld(vertex *corners, int material);
