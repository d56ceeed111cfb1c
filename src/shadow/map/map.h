// Shadow maps, for the techniques that build on them.
#pragma once

#include "geometry/receiver_fit.h"
#include "shadow/map/digest.h"
#include "shadow/map/held_draw.h"

// What all lights take turns with. Starts as all zeros.
typedef struct map_state {
  atlas backstop;
  texture cells;
  cascade_plan plan;
  grouping grouping;
  digest_scratch digest_scratch;
  GLuint queries[2];
} map_state;

// What one light keeps in one view. So does this.
typedef struct map_memory {
  fit_memory fit;
  map_cache cache;
  digest digest;
  held_draw backstop[MAX_CASCADES];  // From the outside in, since the inner ones come and go.
} map_memory;

bool gn_map_draw(const job *job, map_state *map, map_memory *memory);

uint64_t gn_map_bytes(const void *kept);
void gn_map_release(device *device, void *shared);
void gn_map_forget(device *device, void *kept);
