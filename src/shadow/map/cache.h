// Keeps a light's fitted maps for as long as their plan stays the same.
#pragma once

#include "shadow/map/kept_cascade.h"

// Starts as all zeros.
typedef struct map_cache {
  kept_atlas atlases;
  kept_cascade cascades[MAX_CASCADES];
  int count;
  map_subject subject;
  int main_axis;
  unsigned brief_plans;
  bool holds_more;  // Than its plan asked for, since it is meant to last.
  uint32_t drawn;   // A bit for each cascade that the latest update drew into.
} map_cache;

// Whether the cache was drawn for the light as it is now.
bool gn_cache_has_light(const job *job, const map_cache *cache);

// Makes the atlas hold the plan.
bool gn_cache_update(const job *job, map_cache *cache, const cascade_plan *plan, int atlas_size);

// Widens the plan that the cache holds to all that has been drawn, for any pixel to use.
void gn_cache_list_contents(const map_cache *cache, const camera *camera, cascade_plan *plan);
