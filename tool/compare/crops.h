// Finds where the techniques differ most from the reference.
#pragma once

#include "common/canvas.h"
#include "compare/comparison.h"

// A list of up to `count` boxes of about this size, which do not overlap. The worst is first.
box *choose_crops(const comparison *comparison, int width, int height, int count);
