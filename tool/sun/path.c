#include "sun/path.h"

static const double DEGREES_PER_MINUTE = 0.25;  // Of the earth's turn.
static const double MOST_DECLINATION_PER_DAY = 0.4;

// Of the half day from midnight to noon, or back from the next midnight, when the sun is first up.
static double find_horizon_time(const sun_track *track, double midnight, double noon) {
  const double PRECISION_SECONDS = 0.1;
  if (sun_is_up(sun_track_at(track, midnight))) return midnight;
  double dark = midnight, light = noon;
  while (fabs(light - dark) > PRECISION_SECONDS) {
    double middle = (dark + light) / 2;
    *(sun_is_up(sun_track_at(track, middle)) ? &light : &dark) = middle;
  }
  return light;
}

static void add_day(const sun_path_desc *desc, int day, double weight, sun_sample **path) {
  const double HALF_DAY = SECONDS_PER_DAY / 2.0;
  double mean_midnight = (day - desc->site.longitude / 360) * SECONDS_PER_DAY;
  sun_track track = sun_track_from(&desc->site, mean_midnight);
  double noon = sun_track_noon(&track, mean_midnight + HALF_DAY);
  double rise = find_horizon_time(&track, noon - HALF_DAY, noon);
  double length = find_horizon_time(&track, noon + HALF_DAY, noon) - rise;
  int steps = (int)ceil(length / (60 * desc->step_minutes));
  for (int i = 0; i < steps; i++) {
    sun_position sun = sun_track_at(&track, rise + length * (i + 0.5) / steps);
    sun_sample sample = {sun_direction(&desc->site, sun, desc->up), weight * length / steps / 3600};
    if (sun_is_up(sun)) arrput(*path, sample);
  }
}

sun_sample *sun_path(const sun_path_desc *desc) {
  int days = desc->days.last - desc->days.first + 1;
  double stride = desc->step_minutes * DEGREES_PER_MINUTE / MOST_DECLINATION_PER_DAY;
  int taken = desc->skips_days && stride > 1 ? (int)ceil(days / stride) : days;
  sun_sample *path = NULL;
  for (int i = 0; i < taken; i++)
    add_day(desc, desc->days.first + (int)((i + 0.5) * days / taken), 1.0 / taken, &path);
  return path;
}

double sun_path_hours(const sun_sample *path) {
  double hours = 0;
  FOR_EACH (const sun_sample, sample, path) hours += sample->hours;
  return hours;
}
