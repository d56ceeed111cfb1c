// A convex bound in a plane, by its extent along evenly spaced directions. It tells how large a
// rectangle around it would be at each turn.
#pragma once

#include "geometry/bounds.h"

enum { TURNS = 8, DIRECTIONS = 2 * TURNS };  // Over a quarter and a half of a circle.

typedef struct outline {
  double low[DIRECTIONS], high[DIRECTIONS];
  double low_z, high_z;
} outline;

// The unit vector in x and y. A rectangle's axes are the directions `turn` and `turn + TURNS`.
vec3 gn_direction(int index);

// Takes x and y onto a turned rectangle's axes.
mat4 gn_turned_from_plain(int turn);

outline gn_outline_of_box(box b);
void gn_outline_grow(outline *outline, const struct outline *other);

// On the turned axes.
box gn_outline_box(const outline *outline, int turn);
