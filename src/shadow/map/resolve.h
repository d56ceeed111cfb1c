// Turns an atlas into a mask.
#pragma once

#include "shadow/map/atlas.h"

// Binds the Pass block of cascade.glsl.
bool gn_cascade_bind(const job *job, const atlas *atlas, const cascade *cascade, int index);

typedef struct resolvable {
  const atlas *atlas;
  const cascade_plan *plan;
  GLuint digest;  // As digest.h has it, or 0.
} resolvable;

// Answers the pixels that the plan covers and that are not yet done. `cells` is a texture kept for
// this, and starts as all zeros.
bool gn_resolve(const job *job, const resolvable *maps, texture *cells);
