// The levels of a virtual map.
//
// A level has texels of a power of two in face space, on a grid that is fixed in the world. Of that
// endless grid it can address a window of LEVEL_PAGES pages each way, about an anchor that follows
// the camera. For a sun that is a clipmap. For a lamp it is a mip chain, which goes on getting
// finer about the anchor after the window has become smaller than the face.
#pragma once

#include "geometry/light_space.h"

// As in shadowmap/pages.glsl.
enum {
  PAGE_TEXELS = 128,
  LEVEL_PAGES = 128,
  MAX_LEVELS = 32,
  MAX_SLICES = MAX_FACES * MAX_LEVELS / 2,
  FIRST_LEVEL = 8,  // In the row of texels that describes a face.
  FACE_TEXELS = FIRST_LEVEL + MAX_LEVELS
};

typedef struct page_level {
  double first_page[2];  // Of the window.
  double front;          // The distance from which its depths count.
} page_level;

typedef struct paged_face {
  mat4 face_from_world;  // To u, v, distance and w, before the division.
  vec3 anchor;           // In u, v and distance.
  double scale;          // A unit of u at the anchor's distance, roughly, in world units.
  box casters;           // In face space. It is empty if the face has none, and so no levels.
  double front_step;     // In texels.
  int finest;            // The exponent of its first level's texels.
  page_level levels[MAX_LEVELS];
} paged_face;

static inline int count_levels(const light_space *space) {
  return space->face_count > 1 ? MAX_LEVELS / 2 : MAX_LEVELS;
}

// All casters lie within two pages each way of the last level. `space` is for an eye at the origin.
// `light_size` is 0 unless the light is soft.
void gn_level_face(const light_space *space, int face, const camera *camera, box casters_in_world,
                   double light_size, paged_face *out);
