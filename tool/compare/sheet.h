// Lays a comparison out as one picture: the table, and then a row of pictures for each entry.
#pragma once

#include "common/font.h"
#include "compare/comparison.h"

image sheet_draw(const comparison *comparison, const font *font);
