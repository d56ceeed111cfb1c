// Turns an atlas into a mask.
#pragma once

#include "shadow/map/atlas.h"

// Binds the Pass block of cascade.glsl.
bool gn_cascade_bind(const job *job, const atlas *atlas, const cascade *cascade, int index);

typedef struct resolvable {
  const atlas *atlas;
  const cascade_plan *plan;
  texture *cells;  // Kept for this. It starts as all zeros.
  GLuint digest;   // As digest.h has it, or 0.
  bool is_first;   // No pixel is done yet, not even those out of the light's reach.
} resolvable;

// Answers the pixels that the plan covers and that are not yet done.
bool gn_resolve(const job *job, const resolvable *maps);
