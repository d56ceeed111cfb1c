// The key to a heat map.
#pragma once

#include "common/font.h"
#include "sun/path.h"

// In the picture's bottom left corner. Its scale runs from 0 to the most hours that there are.
void legend_draw(const font *font, const sun_path_desc *study, double most_hours, image *picture);
