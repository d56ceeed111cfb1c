// Whether a shape is closed, and which side is out.
#pragma once

#include "geometry/shape.h"

// Sets `is_solid`. If it is, turns each piece that is inside out.
bool gn_shape_find_solid(host *host, shape *shape);
