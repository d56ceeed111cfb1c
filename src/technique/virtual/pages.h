// What virtual maps keep. lists.glsl is its other half.
#pragma once

#include "shadowmap/table.h"

// The pages that a view's virtual maps share. Starts as all zeros.
typedef struct page_pool {
  texture depths;
  buffer pages;   // What each holds.
  texture index;  // Of those in use in the latest frame, as shadowmap/levels.glsl has it.
  uint32_t frame, lru_stamp, owners;
  int lights;  // That have had their turn in this frame.
  bool has_warned;
} page_pool;

// What all lights and views take turns with. Starts as all zeros.
typedef struct page_scratch {
  buffer counts, marks, requests, dirty;
  texture list;      // Of what is to be drawn.
  size_t list_room;  // What reports have asked for.
  bool has_warned;
} page_scratch;

typedef struct page_report {
  uint32_t lod_bias, pages, drawn_pages, wanted_pages;
  uint32_t groups, unused[3];  // Of triangles, that were to be drawn.
} page_report;

// What one light keeps in one view. Starts as all zeros.
typedef struct paged_light {
  map_subject subject;
  uint32_t owner;  // Of the pages that were drawn for the light as it is now; 0 for none.
  uint64_t changes_seen;
  paged_faces faces;
  texture report;
  readback readback;
  page_report latest;
} paged_light;

// Makes the pool if need be, and records a pass that empties its index.
bool gn_begin_pages(gpu *gpu, page_pool *pool, uint32_t texels);

// Lays out the light's levels for this camera. Returns the Plan buffer of lists.glsl, with what has
// changed in them, and gives the number of those changes.
stream_span gn_plan_levels(gpu *gpu, const scene *scene, const camera *camera, const light *light,
                           page_pool *pool, paged_light *paged, int32_t *change_count);

uint64_t gn_page_pool_bytes(const page_pool *pool);
void gn_page_pool_destroy(gpu *gpu, page_pool *pool);
void gn_page_scratch_destroy(gpu *gpu, page_scratch *scratch);
void gn_paged_light_destroy(gpu *gpu, paged_light **light);
