// The sun's path over a range of days, as samples.
#pragma once

#include "commands/dates.h"
#include "sun/position.h"

typedef struct sun_sample {
  vec3s direction;  // Of its light.
  double hours;     // What it stands for, of the mean day.
} sun_sample;

typedef struct sun_path_desc {
  site site;
  day_range days;  // Each runs from local solar midnight to the next.
  double step_minutes;
  vec3s up;
  bool skips_days;  // It takes days only so often that the path shifts by a step between them.
} sun_path_desc;

// A list. Each day's time from sunrise to sunset is parted into equal steps, none longer than asked
// for, and sampled in their middles. So open ground gets the whole day at any step.
sun_sample *sun_path(const sun_path_desc *desc);

// The mean day's, which is what open ground gets.
double sun_path_hours(const sun_sample *path);
