// The depth texture that holds a plan's cascades: drawing casters into it, and masks from it.
#pragma once

#include "geometry/cascade.h"
#include "shadow/technique.h"

// Lights take turns with it. Starts as all zeros.
typedef struct atlas {
  texture depth;
  texture cells;       // The cascades' cell grids, one above the other.
  texture thin_marks;  // Beside `depth`, for verdicts: where thin edges are in the light.
  GLuint framebuffer, thin_framebuffer;
} atlas;

// Grows it to at least this many texels each way.
bool gn_atlas_reserve(device *device, atlas *atlas, int size);

bool gn_atlas_draw(const job *job, atlas *atlas, const cascade_plan *plan, gn_view_stats *stats);

// Answers the pixels that the plan covers and that are not yet done.
bool gn_atlas_resolve(const job *job, const atlas *atlas, const cascade_plan *plan);

void gn_atlas_destroy(device *device, atlas *atlas);
