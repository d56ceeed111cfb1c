// The numbers in a file of points, which may have decimal points or decimal commas.
#pragma once

#include "hours/point_file.h"

// Once its rows and columns are known, fills in its spots, decimals and decimal mark.
bool read_spots(point_file *file);
