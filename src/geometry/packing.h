// Shares a light's square of texels among its cascades, leaving none over.
#pragma once

#include "geometry/bounds.h"

// A map of w x h texels, margins aside, has an error of u / w + v / h.
typedef struct demand {
  double u, v;
} demand;

// The share of all the texels that minimises the summed error is in proportion to this.
static inline double demand_claim(demand d) { return cbrt(d.u * d.v); }

// Gives each demand a room that is wider and higher than `margin`. The square's side must be at
// least 2 * margin * count.
void gn_share_square(const demand *demands, int count, rect square, int margin, rect *rooms);
