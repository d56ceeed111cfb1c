// Fits cascades to the visible receivers, and shares the texels among them (Lauritzen, Salvi and
// Lefohn, "Sample Distribution Shadow Maps", 2011).
#pragma once

#include "geometry/receiver_groups.h"

typedef struct fit_request {
  const light_space *space;
  const receiver_list *receivers;
  double texel_pixels;  // The mean size that a texel should have on screen, if the atlas allows.
  rect region;          // A square of the atlas.
  int screen_height;
  softness softness;
  bool may_keep;  // The light is where it was, so maps that still serve are worth keeping as they
                  // are.
} fit_request;

// Every receiver that the light reaches lies in marked cells of some cascade. `scratch` starts as
// all zeros, and is only kept between calls for its capacity.
bool gn_fit_to_receivers(host *host, const fit_request *request, fit_memory *memory,
                         grouping *scratch, cascade_plan *out);
