// Shadow maps, for the techniques that build on them.
#pragma once

#include "geometry/receiver_fit.h"
#include "shadow/map/atlas.h"

// Starts as all zeros.
typedef struct map_state {
  atlas atlas;
  cascade_plan plan;
  grouping grouping;
  GLuint query;
} map_state;

// If the job's mask is VERDICT_MASK, the maps are coarser, and say where they are in doubt.
bool gn_map_draw(const job *job, map_state *map, fit_memory *memory);

void gn_map_release(device *device, void *shared);
