// Where the real sun is, by ERFA.
#pragma once

#include "load/model.h"

enum { SECONDS_PER_DAY = 86400 };

#define SUNLIGHT VEC3(1, 0.96, 0.9)

// In degrees.
typedef struct site {
  double latitude, longitude;  // North and east are positive.
  double north;                // From -Z, clockwise as seen from above.
} site;

// In degrees, as seen through the air.
typedef struct sun_position {
  double azimuth;  // Clockwise from north.
  double elevation, diameter;
} sun_position;

// Times are in seconds of UTC since 1970, without leap seconds.
sun_position sun_position_at(const site *site, double time);

static inline bool sun_is_up(sun_position sun) { return sun.elevation > 0; }

// The way that its light travels, in a scene with this axis up.
vec3s sun_direction(const site *site, sun_position sun, vec3s up);

// Of its true size. It is black if it is not up.
light sun_light(const site *site, sun_position sun, vec3s up);

// The ephemeris is slow and the sun's way among the stars is smooth, so one day needs only its
// ends.
typedef struct sun_track {
  site site;
  double start;
  double ends[2][3];  // Apparent places in the celestial intermediate system, in au.
} sun_track;

sun_track sun_track_from(const site *site, double start);

// For a time within about a day of the start.
sun_position sun_track_at(const sun_track *track, double time);

// The time near this one at which the sun is highest.
double sun_track_noon(const sun_track *track, double near);
