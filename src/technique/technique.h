// The functions that every technique is behind, and what they work with.
#pragma once

#include "casters/glass.h"
#include "shadowmap/table.h"
#include "technique/virtual/pages.h"
#include "technique/volume/extrusion.h"

// The parts of a frame that gn_stats times.
typedef enum timed_part { TIME_SURFACES, TIME_CASTERS, TIME_MASKS, TIME_RAYS } timed_part;

// What one light keeps in one view. Starts as all zeros.
typedef struct light_state {
  uint64_t light_id;
  unsigned idle_frames;
  light_maps maps;
  paged_light *paged;  // NULL unless it has had pages.
  silhouette_cache silhouettes;
  sample_counter ray_pixels, abandoned;
  gn_stats stats;     // Of the latest frame.
  stream_span table;  // Its Light block, in the frame that is being recorded.
} light_state;

// One light, in the frame that is being recorded.
typedef struct light_context {
  const light_plan *plan;
  light_state *state;
} light_context;

// What all lights and views take turns with. Starts as all zeros.
typedef struct shared_state {
  heap heap;
  skinning skinning;
  instances instances;
  batch batch;
  atlas atlas;
  map_scratch maps;
  page_scratch pages;
  volume_scratch volumes;
} shared_state;

// A view's masks, and what their passes use. Starts as all zeros.
typedef struct mask_targets {
  texture masks;      // A channel for each light, four to a layer.
  texture done;       // A depth buffer, in which a light's draws mark the pixels that they answer.
  texture penumbras;  // Visibility, before it is resolved.
  texture sparse;     // The same for every few pixels, from which soft exact shadows interpolate.
  texture depth_and_stencil, counts;  // For shadow volumes.
} mask_targets;

typedef struct frame_context {
  gpu *gpu;
  const scene *scene;
  const frame *frame;
  const gn_view_desc *view;
  shared_state *shared;
  const surfaces *surfaces;
  mask_targets *targets;
  page_pool *pages;
  const glass_array *glass;
  stream_span camera;  // The Camera block.
} frame_context;

static inline caster_drawer drawer_of(const frame_context *frame) {
  return (caster_drawer){frame->gpu, frame->scene, &frame->shared->heap,
                         &frame->shared->skinning.vertices, &frame->shared->batch};
}

// Each technique records a light's draws in the pass that is open: its mask's or, if it is
// resolved, its penumbras'. Its debug view goes in a pass that draws to the host.
typedef struct technique {
  bool (*record_mask)(const frame_context *frame, light_context light);
  bool (*record_debug)(const frame_context *frame, light_context light, gn_debug what);  // Or NULL.
} technique;

extern const technique gn_map_technique, gn_volume_technique, gn_planar_technique,
    gn_exact_technique, gn_virtual_technique;

// Before the masks: finds the pages that the light needs, and draws those that are missing.
bool gn_record_pages(frame_context *frame, light_context light);

// Before a soft exact light's penumbras, in a pass that draws to `sparse`.
enum { SPARSE_STRIDE = 4 };
void gn_record_sparse_cones(const frame_context *frame, light_context light);

// The pass that volumes' masks are drawn in, and volumes alone for the host's stencil buffer.
pass gn_volume_pass(const mask_targets *targets, int layer);
bool gn_record_stencil_volumes(const frame_context *frame, light_context light);

// ---- pixel.c: what the shaders that include pixel.glsl share ------------------------------------

enum { OPTION_SHOWS = 1, FIRST_PIXEL_OPTION = 512 };
#define PIXEL_OPTIONS \
  "SHOWS", "IS_LAMP", "CUBE", "HARD", "BLURRED", "SOFT", "LOW_QUALITY", "HIGH_QUALITY", "RESOLVED"

// A draw over the pixels that the light can reach and that none of its earlier draws has answered.
// Its first texture is the surfaces.
draw gn_mask_draw(const frame_context *frame, light_context light, const shader *shader,
                  unsigned options);

// Before a lamp's own draws: answers the pixels that are past its range or its cone.
void gn_record_unreached(const frame_context *frame, light_context light);

// The same draw as a debug view, over the host's picture.
draw gn_as_debug_view(draw draw);

// Makes the mask of a light whose draws went to `penumbras`.
void gn_record_resolve(const frame_context *frame, light_context light);

// The channels of its layer that are its own.
static inline unsigned channels_of(const light_plan *plan) {
  return plan->light.is_colored ? ALL_CHANNELS : 1U << (plan->mask & (MASKS_PER_LAYER - 1));
}

// Describes the light as it now is, for its draws.
void gn_stream_light(const frame_context *frame, light_context light);
table_source gn_table_source(const frame *frame, light_context light);
