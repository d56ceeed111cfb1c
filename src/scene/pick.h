// Finds where a ray first meets the casters' triangles, on the CPU. Cut-outs count as whole, and
// posed casters are left out.
#pragma once

#include "geometry/camera.h"
#include "scene/caster.h"

typedef struct pick {
  vec3 from, along;  // In the world.
  double distance;   // In lengths of `along`. It starts as the farthest to look, and shrinks.
  vec3 normal;       // In the mesh's space; zero until a triangle is met.
  long tests_left;   // Of boxes and triangles. The answer is worth nothing once it is used up.
} pick;

// For both, the casters must be prepared.
void gn_pick_casters(const caster_set *set, pick *pick);

// Picks through a place on the screen. Returns the z there, which is below 0 past the far plane; or
// NaN for the sky, and if the tests ran out.
double gn_pick_on_screen(const caster_set *set, const camera *camera, double x, double y,
                         pick *pick);
