// Where the shadow volume of a box can go. All is in eye space, and lights are homogeneous points.
#pragma once

#include "geometry/receivers.h"

// Whether any of the volume can be between the frustum's sides and in front of the camera.
bool gn_volume_meets_frustum(const camera *camera, vec4 light, box caster);

// Whether the volume can touch the near rectangle, so that counting from there would be wrong.
bool gn_volume_meets_near_plane(const camera *camera, vec4 light, box caster);

enum { SIGHT_CELLS = 32 };

// A multiple of four, so that no block of pixels lies in two cells.
static inline int sight_cell_pixels(int screen_pixels) {
  return 4 * ((screen_pixels - 1) / (4 * SIGHT_CELLS) + 1);
}

// A guess at how far the camera sees, to be checked against the depth buffer before it is believed.
typedef struct sight {
  float farthest[SIGHT_CELLS][SIGHT_CELLS];  // Nearness in each part of the screen; 2 for only sky.
  rect surfaces;                             // The pixels that are not sky.
  vec4 floor;       // A plane that is below the camera and all that it sees. May be (0, 0, 0, 1).
  double headroom;  // How far above the floor the lowest surface is expected.
} sight;

// The floor lies across the world axis `axis`, on the far side from the light.
void gn_guess_sight(const receiver_list *receivers, const camera *camera, vec4 light, box casters,
                    int axis, sight *out);

// Whether the volume of some points' hull, cut off at the floor, can be in front of any surface.
bool gn_volume_is_in_sight(const sight *sight, const camera *camera, vec4 light, const vec3 *points,
                           int count);
