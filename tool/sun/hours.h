// Adds up the direct sun that spots get, by the library's point queries.
#pragma once

#include "render/shadows.h"
#include "sun/path.h"

typedef struct spot {
  place position;
  vec3s normal;  // Of any length. Zero if it takes light from every side.
} spot;

// The model's casters in a context on the CPU. It must be closed even if opening fails.
typedef struct sun_meter {
  shadows shadows;
  gn_light light;
  place center;  // Of a sphere round the model.
  double radius;
} sun_meter;

bool sun_meter_open(const model *model, sun_meter *out);
void sun_meter_close(sun_meter *meter);

// Fills `hours`, which is beside the list of spots. It is a job of its own for the progress line.
bool sun_meter_sum(const sun_meter *meter, const sun_sample *path, const spot *spots,
                   double *hours);

// Whether any caster, even glass, lies between two places.
bool sun_meter_is_between(const sun_meter *meter, place from, place to);
