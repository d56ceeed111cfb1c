// What geometry says that the stage's picture should be.
#pragma once

#include <gnomon/gnomon.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct truth {
  double roof_end;    // The roof casts from x = -1 to here.
  bool roof_is_seen;  // It is lit, and hides the floor.
} truth;

// Whether the picture is black in the light's shadow and white outside it, but for near the edge.
bool picture_is_right(truth truth, const gn_light_desc *light);

#ifdef __cplusplus
}
#endif
