#include "sun/position.h"

#include <erfa.h>
#include <erfam.h>

static const double JULIAN_DATE_OF_1970 = 2440587.5;
static const double SUN_RADIUS = 6.957e8 / ERFA_DAU, EARTH_RADIUS = 6.371e6 / ERFA_DAU;

// Terrestrial time less UTC, as it has been since 2017. The sun moves 0.0007° among the stars in a
// minute, so that serves for centuries. UTC stands for UT1, which is within 0.004° of rotation.
static const double EPHEMERIS_SECONDS = 69.184;

static void find_apparent_place(double time, double out[3]) {
  double days = (time + EPHEMERIS_SECONDS) / SECONDS_PER_DAY;
  double from_sun[2][3], from_barycenter[2][3], natural[3], velocity[3], proper[3], turn[3][3];
  double distance = 0;
  eraEpv00(JULIAN_DATE_OF_1970, days, from_sun, from_barycenter);
  eraSxp(-1, from_sun[0], natural);
  eraPn(natural, &distance, natural);
  eraSxp(1 / ERFA_DC, from_barycenter[1], velocity);
  eraAb(natural, velocity, distance, sqrt(1 - eraPdp(velocity, velocity)), proper);
  eraC2i00b(JULIAN_DATE_OF_1970, days, turn);
  eraRxp(turn, proper, out);
  eraSxp(distance, out, out);
}

sun_track sun_track_from(const site *site, double start) {
  sun_track track = {*site, start};
  for (int i = 0; i < 2; i++) find_apparent_place(start + i * SECONDS_PER_DAY, track.ends[i]);
  return track;
}

// In radians and au.
typedef struct equatorial {
  double hour_angle, declination, distance;
} equatorial;

static equatorial follow(const sun_track *track, double time) {
  double share = (time - track->start) / SECONDS_PER_DAY, at[3], right_ascension = 0;
  for (int i = 0; i < 3; i++) at[i] = (1 - share) * track->ends[0][i] + share * track->ends[1][i];
  equatorial sun = {0};
  eraP2s(at, &right_ascension, &sun.declination, &sun.distance);
  sun.hour_angle = eraAnpm(eraEra00(JULIAN_DATE_OF_1970, time / SECONDS_PER_DAY) +
                           track->site.longitude * ERFA_DD2R - right_ascension);
  return sun;
}

// Sæmundsson's formula for 1010 hPa and 10 °C, since ERFA's fails near the horizon. As in NREL's
// Solar Position Algorithm, a sun that has wholly set is not refracted.
static double refraction(double elevation) {
  const double WHOLLY_SET = -0.8333;
  if (elevation < WHOLLY_SET) return 0;
  return fmax(1.02 / 60 / tan((elevation + 10.3 / (elevation + 5.11)) * ERFA_DD2R), 0);
}

sun_position sun_track_at(const sun_track *track, double time) {
  equatorial sun = follow(track, time);
  double azimuth = 0, elevation = 0;
  eraHd2ae(sun.hour_angle, sun.declination, track->site.latitude * ERFA_DD2R, &azimuth, &elevation);
  double parallax = EARTH_RADIUS / sun.distance * cos(elevation);
  double airless = (elevation - parallax) * ERFA_DR2D;
  return (sun_position){azimuth * ERFA_DR2D, airless + refraction(airless),
                        2 * asin(SUN_RADIUS / sun.distance) * ERFA_DR2D};
}

double sun_track_noon(const sun_track *track, double near) {
  return near - follow(track, near).hour_angle / ERFA_D2PI * SECONDS_PER_DAY;
}

sun_position sun_position_at(const site *site, double time) {
  sun_track track = sun_track_from(site, time);
  return sun_track_at(&track, time);
}

// Another axis is up as if the scene had been tipped straight over, so north is +Y if +Z is up.
vec3s sun_direction(const site *site, sun_position sun, vec3s up) {
  double bearing = (sun.azimuth + site->north) * ERFA_DD2R, elevation = sun.elevation * ERFA_DD2R;
  vec3s upright =
      VEC3(-sin(bearing) * cos(elevation), -sin(elevation), cos(bearing) * cos(elevation));
  return glms_quat_rotatev(glms_quat_from_vecs(VEC3(0, 1, 0), up), upright);
}

light sun_light(const site *site, sun_position sun, vec3s up) {
  light out = {GN_DESC(gn_light_desc, .type = GN_LIGHT_SUN, .angle_degrees = sun.diameter),
               sun_is_up(sun) ? SUNLIGHT : glms_vec3_zero()};
  light_aim(&out, (place){{0}}, sun_direction(site, sun, up));
  return out;
}
