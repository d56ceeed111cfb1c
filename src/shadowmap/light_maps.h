// One light's shadow maps in one view, and the two fitters that lay them out.
#pragma once

#include "geometry/receiver_fit.h"
#include "shadowmap/cache.h"
#include "surface/reduction.h"

// Starts as all zeros.
typedef struct light_maps {
  map_set *fitted, *stable;  // Either may be NULL.
  fit_memory fit;
  box casters;      // Camera-relative, when the stable ones were last checked.
  texture moments;  // For EVSM, over the fitted cascades' region.
  bool moments_are_current;
} light_maps;

// What all lights take turns with. Starts as all zeros.
typedef struct map_scratch {
  cascade_plan plan;
  grouping grouping;
  ARRAY(struct stable_refresh) refreshes;
} map_scratch;

// One light's part in a frame.
typedef struct mapped_light {
  const light_plan *plan;
  light_maps *maps;
  gn_stats *stats;
} mapped_light;

// fitted.c: fits cascades to the expected receivers, and lists what they lack.
bool gn_fit_maps(const map_frame *frame, map_scratch *scratch, mapped_light light,
                 const reduction *reduction);

// Once the maps are drawn, blurs their moments if the light's filter is EVSM.
bool gn_record_moments(const map_frame *frame, mapped_light light);

// stable.c: the first finds which of a light's stable cascades are out of date. The second lists
// the most urgent of all lights', within the view's `maps_per_frame`. In a quiet frame no surface
// is expected to need a fallback.
bool gn_check_stable_maps(const map_frame *frame, map_scratch *scratch, mapped_light light,
                          bool is_quiet);
void gn_refresh_stable_maps(const map_frame *frame, map_scratch *scratch);

static inline void note_map(gn_stats *stats, const cascade *cascade) {
  stats->cascades++;
  stats->kept_cascades++;
  stats->texels += (uint64_t)rect_area(cascade->atlas);
}
