// Finds places for rectangles in a texture that can grow.
#pragma once

#include <stddef.h>

#include "geometry/bounds.h"

// A place beside those that are taken, which makes a texture of the size `extent` grow least. It is
// empty if there is none within `most` texels each way.
rect gn_find_region(const rect *taken, size_t count, rect extent, int width, int height, int most);
