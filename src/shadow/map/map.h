// Shadow maps, for the techniques that build on them.
#pragma once

#include "geometry/receiver_fit.h"
#include "shadow/map/cache.h"

// What all lights take turns with. Starts as all zeros.
typedef struct map_state {
  atlas backstop;
  texture cells;
  cascade_plan plan;
  grouping grouping;
  GLuint query;
} map_state;

// What one light keeps in one view. So does this.
typedef struct map_memory {
  fit_memory fit;
  map_cache cache;
} map_memory;

// If the job's mask is VERDICT_MASK, the maps are coarser, and say where they are in doubt.
bool gn_map_draw(const job *job, map_state *map, map_memory *memory);

void gn_map_release(device *device, void *shared);
void gn_map_forget(device *device, void *kept);
