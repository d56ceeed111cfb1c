// Fits broad maps, which know nothing of what is visible.
//
// A sun's are squares about spheres that hold slices of the view frustum. A sphere's size does not
// change as the camera walks or turns, and so neither does a texel's. A lamp's hold all the casters
// that it lights, whatever the camera.
#pragma once

#include "geometry/cascade.h"

enum { MAX_BROAD_MAPS = 16 };

// How much of a map's side is kept free at each edge for a soft light's taps. lookup.part.glsl has
// it too.
static const double BROAD_REACH = 1.0 / 20;

typedef struct sphere {
  vec3 center;
  double radius;
} sphere;

typedef struct broad_window {
  int face;
  sphere served;  // In eye space. Its radius is infinite if the window holds every caster.
  box needed;     // In face space. Empty if no caster is there.
  box window;     // That with some to spare, on a grid, so that it seldom changes.
} broad_window;

typedef struct broad_request {
  const light_space *space;
  const camera *camera;
  box casters;      // In eye space.
  int count;        // For a sun; 0 to choose.
  double distance;  // For a sun; may be infinite.
} broad_request;

// Returns how many there are: for a sun from near to far, and for a lamp one for each face.
int gn_fit_broadly(const broad_request *request, broad_window out[MAX_BROAD_MAPS]);

// Fills the square with the window. `light_size` is as softness has it.
cascade gn_broad_cascade(const light_space *space, const broad_window *window, double light_size,
                         rect square);
