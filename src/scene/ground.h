// The ground: the largest resting caster that is one plain rectangle.
//
// It would fill every texel of every map and seldom shades anything, so it is cheaper to test each
// pixel against it than to draw it.
#pragma once

#include "scene/caster.h"

// Takes the square from (-1, -1, 0) to (1, 1, 0) onto the caster. False unless it is a rectangle.
bool gn_rectangle_from_square(const caster *caster, mat4 *mesh_from_square);

// NULL if there is none.
const caster *gn_find_ground(const caster_group *group);
