// Points that were meant to lie on a surface, and that rounding has put just behind it.
#pragma once

#include "commands/stage.h"
#include "hours/point_file.h"

// Moves each just clear of any surface that is within its rounding: along its normal, or else
// upwards. It also warns if the points seem to be in other coordinates than the scene.
void seat_spots(const stage *stage, const sun_meter *meter, point_file *file);
