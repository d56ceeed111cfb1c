// Places a few rectangles in a square.
#pragma once

#include "geometry/bounds.h"

enum { MAX_PACKED = 32 };

// Moves the rectangles so that none overlap and all are inside. False if it finds no way.
bool gn_pack(rect *rects, int count, int size);
