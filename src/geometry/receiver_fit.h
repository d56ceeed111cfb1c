// Fits cascades to the visible receivers, and shares the texels among them.
#pragma once

#include "geometry/cascade.h"
#include "geometry/receivers.h"

// What a receiver asks of one face.
typedef struct footprint {
  box bounds;
  rect screen;
  int face, level;
} footprint;

typedef ARRAY(footprint) footprint_list;

// The previous frame's choices, which are kept while they are nearly as good as new ones, so that
// edges hold still. All zeros for none.
typedef struct fit_memory {
  struct remembered_cascade {
    int face, first_level, last_level;
    double texel[2];
  } cascades[MAX_CASCADES];
  int count;
} fit_memory;

typedef struct fit_request {
  const light_space *space;
  const receiver_list *receivers;
  double texel_pixels;  // The mean size that a texel should have on screen, if the atlas allows.
  int atlas_size, screen_height;
} fit_request;

// Every receiver that the light reaches lies in marked cells of some cascade. `scratch` is only
// kept between calls for its capacity.
bool gn_fit_to_receivers(host *host, const fit_request *request, fit_memory *memory,
                         footprint_list *scratch, cascade_plan *out);
