// Where broad maps live: in one atlas for all lights and views, so that one sampler serves a host's
// shader. A sun has maps for each view, and a lamp has one set that the views share.
#pragma once

#include "geometry/broad_fit.h"
#include "geometry/tiling.h"
#include "shadow/map/kept_cascade.h"

typedef struct broad_map {
  rect square;  // Empty if it has none.
  bool is_drawn;
  kept_cascade kept;
  map_subject subject;
  double light_size;
  sphere served;  // In the world.
  unsigned frames_late;
} broad_map;

typedef struct broad_light {
  struct broad_light *next;
  uint64_t light_id;
  bool is_shared;
  int users, count;
  int side;               // That was last asked for.
  unsigned side_is_kept;  // For so many more calls, against views that want a smaller one.
  broad_map maps[MAX_BROAD_MAPS];
} broad_light;

// Starts as all zeros.
typedef struct broad_maps {
  kept_atlas atlases;
  tiling tiling;
  broad_light *lights;
  ARRAY(struct chore) chores;     // Scratch for refresh.c.
  ARRAY(struct lookup_row) rows;  // Scratch for lookup.c.
} broad_maps;

// Gives the entry its maps, with a square for each window that has casters, as large as the job's
// texels allow.
bool gn_broad_join(const job *job, broad_maps *broad, view_light *entry,
                   const broad_window *windows, int count);

// Does nothing if the entry has none.
void gn_broad_leave(device *device, broad_maps *broad, view_light *entry);

// NULL is allowed.
uint64_t gn_broad_bytes(const broad_light *light);

// The map's cascade, for an eye that may have moved since it was drawn.
cascade gn_broad_cascade_from(const broad_map *map, vec3 eye);

void gn_broad_destroy(device *device, broad_maps *broad);

// Broad maps are turned alike whatever the view sees.
static inline light_space broad_space(const emitter *emitter, vec3 eye) {
  return gn_light_space(emitter, eye, 1);
}
