// Keeps a light's maps from frame to frame, and draws only what they lack.
//
// Resting casters are drawn once into each cell that needs them. Moving ones are drawn over those,
// after what is under them has been put aside to be put back.
#pragma once

#include "shadow/map/atlas.h"

typedef struct cached_cascade {
  cascade cascade;
  cell_grid complete;  // How deep the resting casters have been drawn.
  rect under_movers;   // In the atlas.
} cached_cascade;

// Starts as all zeros.
typedef struct map_cache {
  atlas atlas, put_aside;
  cached_cascade cascades[MAX_CASCADES];
  int count;

  // What the maps were drawn for.
  emitter emitter;
  int main_axis;
  const caster *ground;
  uint64_t changes_seen, moving_version;
} map_cache;

// Whether the cache was drawn for the light as it is now.
bool gn_cache_has_light(const job *job, const map_cache *cache);

// Makes `atlas` hold the plan.
bool gn_cache_update(const job *job, map_cache *cache, const cascade_plan *plan, int atlas_size);

void gn_cache_destroy(device *device, map_cache *cache);
