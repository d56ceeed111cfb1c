// Fits stable cascades, which know nothing of what is visible (Valient, "Stable Rendering of
// Cascaded Shadow Maps", 2008). The header calls them broad maps.
//
// A sun's are squares about spheres that hold slices of the view frustum. A sphere's size does not
// change as the camera walks or turns, and so neither does a texel's. A lamp's hold all the casters
// that it lights, whatever the camera.
//
// A soft light's are also the layers that give wide penumbras. A sun's spheres then nest, and a
// lamp may have each face twice. All but the last layer leave out the casters that are far towards
// the light.
#pragma once

#include "geometry/cascade.h"

enum { MAX_STABLE_MAPS = 16 };

typedef struct sphere {
  vec3 center;
  double radius;
} sphere;

typedef struct stable_window {
  int face;
  sphere served;  // Camera-relative. Its radius is infinite if the window holds every caster.
  box needed;     // In face space. Empty if no caster is there.
  box window;     // That with some to spare, on a grid, so that it seldom changes.
  double reach;   // How far past it a penumbra may read.
  bool is_last;   // Of a soft light's layers.
} stable_window;

typedef struct stable_request {
  const light_space *space;
  const camera *camera;
  box casters;          // Camera-relative.
  int count;            // For a sun; 0 to choose.
  double distance;      // For a sun; may be infinite.
  double light_size;    // As softness has it.
  bool has_fine_layer;  // For a lamp.
} stable_request;

// Returns how many there are: for a sun from near to far, and for a lamp one for each face of each
// layer.
int gn_fit_stably(const stable_request *request, stable_window out[MAX_STABLE_MAPS]);

// Fills the square with the window. `light_size` is as softness has it.
cascade gn_stable_cascade(const light_space *space, const stable_window *window, double light_size,
                          rect square);
