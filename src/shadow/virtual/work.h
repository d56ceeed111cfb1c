// What the steps of a virtual map share. lists.glsl and levels.glsl are its other half.
#pragma once

#include "geometry/page_levels.h"
#include "gl/buffer.h"
#include "gl/compute.h"
#include "gl/program.h"
#include "gl/readback.h"
#include "shadow/map/kept_cascade.h"
#include "shadow/virtual/gpu_casters.h"

enum {
  STORE_POOL,
  STORE_COUNTS,
  STORE_MARKS,
  STORE_REQUESTS,
  STORE_DIRTY,
  STORE_PAIRS,
  STORE_CASTERS,
  STORE_PLAN
};
enum { IMAGE_REPORT, IMAGE_TABLE, IMAGE_PAIRS = IMAGE_TABLE, IMAGE_CLUSTERS, IMAGE_INDEX };

// After the frame's textures, and a cut-out's alpha.
enum { UNIT_FACES = FIRST_PASS_UNIT + 1 };

// As in levels.glsl.
typedef float face_row[FACE_TEXELS][4];

typedef struct gpu_counts {
  uint32_t clear_draw[4], cluster_draw[4], pair_dispatch[4], cluster_dispatch[4];
  uint32_t others[8];
} gpu_counts;

typedef struct page_report {
  float bias, pages, drawn_pages, wanted_pages;
  float most_pairs, most_clusters, all_clusters, unused;
} page_report;

typedef struct pass_block {
  float texel_pixels, light_size, penumbra_pixels, filter_pixels;
  uint32_t owner, turn, frame, quota;
  int32_t levels, face_count, change_count, keeps_bias, pool_side;
  uint32_t light_bit, lookup_slot, material;
  float casters_from_eye[3];
  int32_t bundle_count;
} pass_block;

// What all lights and views take turns with. Starts as all zeros.
typedef struct page_work {
  gpu_casters casters;
  buffer counts, marks, requests, dirty, pairs, plan;
  texture table, pair_list, cluster_list;
  size_t pair_room, cluster_room;  // What reports have asked for.
  bool has_warned;
  ARRAY(char) plan_bytes;
  GLuint framebuffer;
} page_work;

// What one light keeps in one view. It starts as all zeros.
typedef struct paged_light {
  map_subject subject;
  uint32_t owner;
  uint64_t changes_seen;
  texture faces, report;
  readback readback;
  page_report latest;
  face_row rows[MAX_FACES];
  indexed_pages indexed;
} paged_light;

// One light's turn with the pool.
typedef struct turn {
  const job *job;
  page_work *work;
  paged_light *light;
  page_pool *pool;
  pass_block block;
} turn;

static inline bool turn_bind_block(const turn *t) {
  return SET_BLOCK(t->job->device, BLOCK_PASS, t->block);
}

// Lays out the light's levels for this frame's camera, and lists what has changed in them.
bool gn_plan_levels(turn *turn);

// Marks the pages that the frame's pixels need, and gives them places in the pool.
bool gn_page_in(turn *turn);

// Draws the casters into the pages that have just been given places.
bool gn_draw_pages(turn *turn);
