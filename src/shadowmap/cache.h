// Keeps shadow maps from frame to frame, and draws only what they lack.
//
// Static casters are drawn once into each cell that needs them, in the static layer. Dynamic ones
// are drawn over a copy of that, where the last frame's have been covered up again.
#pragma once

#include "plan/plan.h"
#include "shadowmap/atlas.h"

// What the map-based techniques work with in one frame.
typedef struct map_frame {
  const caster_drawer *drawer;
  atlas *atlas;
  const camera *camera;
  const gn_view_desc *view;
} map_frame;

typedef struct map_update {
  const shadow_map *map;
  cell_mask missing;  // The cells that static casters are to be drawn into.
  gn_stats *stats;
} map_update;

static inline map_subject subject_of(const scene *scene, const light *light, unsigned groups,
                                     int up_axis) {
  return (map_subject){light->emitter,
                       up_axis,
                       light->group_bit,
                       groups,
                       scene->sections.version,
                       light_penumbra_size(light),
                       exp2(ceil(8 * log2(light->emitter.range)) / 8)};
}

static inline light_space subject_space(const map_subject *subject, vec3 eye) {
  return gn_light_space(&subject->emitter, eye, subject->up_axis);
}

bool gn_subjects_equal(const map_subject *a, const map_subject *b);

// Makes the map this cascade of this subject. What it holds is kept only if it was that already.
void gn_map_refit(shadow_map *map, const map_subject *subject, const cascade *cascade);

// How much of a box in the space of the map's face could shade a receiver in one of the cells.
overlap gn_map_overlap(const shadow_map *map, const cell_mask *cells, box in_face);

// Whether it already serves receivers in these cells.
bool gn_map_is_current(const map_frame *frame, shadow_map *map, const cell_mask *needed);

// Lists what the map lacks, for the next function. With `draws_ahead`, the cells near those that
// are needed are filled too, so that a camera can move a little before casters must be drawn again.
void gn_map_update(const map_frame *frame, shadow_map *map, const cell_mask *needed,
                   bool draws_ahead, gn_stats *stats);

// passes.c: draws all that has been listed, for all lights at once.
bool gn_record_maps(const map_frame *frame);
