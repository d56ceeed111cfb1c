// Fits stable cascades, which know nothing of what is visible (Valient, "Stable Rendering of
// Cascaded Shadow Maps", 2008). The header calls them broad maps.
//
// A sun's are squares about spheres that hold slices of the view frustum. A sphere's size does not
// change as the camera walks or turns, and so neither does a texel's. A lamp's hold all the casters
// that it lights, whatever the camera.
#pragma once

#include "geometry/cascade.h"

enum { MAX_STABLE_MAPS = 16 };

// How much of a map's side is kept free at each edge for a soft light's taps.
static const double STABLE_REACH = 1.0 / 20;

typedef struct sphere {
  vec3 center;
  double radius;
} sphere;

typedef struct stable_window {
  int face;
  sphere served;  // Camera-relative. Its radius is infinite if the window holds every caster.
  box needed;     // In face space. Empty if no caster is there.
  box window;     // That with some to spare, on a grid, so that it seldom changes.
} stable_window;

typedef struct stable_request {
  const light_space *space;
  const camera *camera;
  box casters;      // Camera-relative.
  int count;        // For a sun; 0 to choose.
  double distance;  // For a sun; may be infinite.
} stable_request;

// Returns how many there are: for a sun from near to far, and for a lamp one for each face.
int gn_fit_stably(const stable_request *request, stable_window out[MAX_STABLE_MAPS]);

// Fills the square with the window. `light_size` is as softness has it.
cascade gn_stable_cascade(const light_space *space, const stable_window *window, double light_size,
                          rect square);
