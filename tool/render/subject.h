// What is worth looking at in a model: all but its floor and its far-flung strays.
#pragma once

#include "load/model.h"

// A part is a stray if it reaches this many times as far from the middle as most parts do.
#define STRAY_RATIO 12.0F

// From the middle of a 5 x 5 x 5 block to each of its cells.
enum { HULL_SIDE = 5, HULL_DIRECTIONS = HULL_SIDE * HULL_SIDE * HULL_SIDE };

// All but the centre are about the centre.
typedef struct subject {
  place center;
  extent bounds;
  vec3s hull[HULL_DIRECTIONS];  // Its furthest point in each direction.
  vec3s up;                     // An axis.
  float floor;                  // The height of what it stands on; -INFINITY if there is nothing.
} subject;

subject find_subject(const model *model, vec3s up);

// Grows it to hold another as well.
void subject_widen(subject *subject, const struct subject *other);

// The distance from the origin to the furthest corner.
float extent_reach(extent e);
