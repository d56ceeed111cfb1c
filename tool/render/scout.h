// Takes a quick, small look through a camera, to learn what it sees.
#pragma once

#include "render/gpu_model.h"
#include "render/tracer.h"

typedef struct sights {
  int *instances;    // A list of those that are seen, to free.
  float sky_share;   // Of the picture.
  float free_ahead;  // The distance to what is in the middle; infinite for the sky.
} sights;

bool scout(gpu_model *gpu, const gl_context *gl, const lens *lens, sights *out);

// The same with no GL. `origin` is the tracer's.
sights scout_by_rays(const tracer *tracer, place origin, const model *model, const lens *lens);
