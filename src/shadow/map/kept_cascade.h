// Keeps one cascade from frame to frame, and draws only what it lacks.
//
// Resting casters are drawn once into each cell that needs them. Moving ones are drawn over those,
// after what is under them has been put aside to be put back.
#pragma once

#include "shadow/map/atlas.h"

// Starts as all zeros.
typedef struct kept_atlas {
  atlas atlas, put_aside;
} kept_atlas;

typedef struct kept_cascade {
  cascade cascade;
  cell_grid complete;  // How deep the resting casters have been drawn.
  rect under_movers;   // In the atlas.
  uint64_t changes_seen, resting_changes_seen;
} kept_cascade;

// All that a map's depths depend on, but its window and the casters' places.
typedef struct map_subject {
  emitter emitter;
  uint32_t group_bit;
  uint64_t sections_version;
  const caster *ground;
} map_subject;

map_subject gn_map_subject(const job *job);
bool gn_subjects_equal(const map_subject *a, const map_subject *b);

// Starts it again with nothing drawn. Its texels must have been cleared.
void gn_kept_cascade_reset(const job *job, kept_cascade *kept, const cascade *cascade);

// Whether it already serves receivers in the `needed` cells.
bool gn_kept_cascade_is_current(const job *job, kept_cascade *kept, const float *needed);

// In a cascade that `will_last`, the cells near those are filled too, and to the bottom, so that
// casters are not drawn again each time that the receivers reach a little further.
bool gn_kept_cascade_update(const job *job, kept_atlas *atlases, kept_cascade *kept,
                            const float *needed, bool will_last);

uint64_t gn_kept_atlas_bytes(const kept_atlas *atlases);
void gn_kept_atlas_destroy(device *device, kept_atlas *atlases);
