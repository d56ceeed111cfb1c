#include "commands/place_value.h"

#include <ctype.h>
#include <string.h>

#include "common/messages.h"
#include "common/scan.h"

typedef struct coordinate {
  double degrees;
  char side;  // N, S, E or W; or 0.
} coordinate;

static bool scan_side(const char **text, char *side) {
  *text = skip_spaces(*text);
  char letter = (char)toupper((unsigned char)**text);
  if (!letter || !strchr("NSEW", letter)) return false;
  *side = letter;
  ++*text;
  return true;
}

// Minutes or seconds of arc, which are 0 unless one of their marks follows.
static double scan_sixtieths(const char **text, const char *marks) {
  const char *rest = *text;
  double number = 0;
  if (!scan_number(&rest, &number) || number < 0 || number >= 60 || !scan_any(&rest, marks))
    return 0;
  *text = rest;
  return number / 60;
}

static bool scan_coordinate(const char **text, coordinate *out) {
  bool is_side_first = scan_side(text, &out->side);
  if (!scan_number(text, &out->degrees)) return false;
  if (scan_any(text, "° º")) {
    double fraction = scan_sixtieths(text, "' ′ ’");
    fraction += scan_sixtieths(text, "\" ″ ” ''") / 60;
    out->degrees += copysign(fraction, out->degrees);
  }
  if (!is_side_first) scan_side(text, &out->side);
  if (out->side && out->degrees < 0) return false;
  if (out->side == 'S' || out->side == 'W') out->degrees = -out->degrees;
  return true;
}

static bool is_longitude(coordinate c) { return c.side == 'E' || c.side == 'W'; }
static bool is_latitude(coordinate c) { return c.side == 'N' || c.side == 'S'; }

bool parse_place(flag_value value, site *out) {
  const char *text = value.text;
  coordinate c[2] = {0};
  scan_any(&text, "( [");
  bool is_read = scan_coordinate(&text, &c[0]);
  scan_any(&text, ", ;");
  is_read = is_read && scan_coordinate(&text, &c[1]);
  scan_any(&text, ") ]");
  bool is_swapped = is_longitude(c[0]) || is_latitude(c[1]);
  coordinate latitude = c[is_swapped], longitude = c[!is_swapped];
  if (!is_read || *skip_spaces(text) || is_longitude(latitude) || is_latitude(longitude))
    return refuse(value, "degrees with decimal points, as in 48.21,16.37 or 33.9S,18.4E");
  if (fabs(latitude.degrees) > 90)
    return refuse(value, "the latitude first, from -90 in the south to 90 in the north");
  if (fabs(longitude.degrees) > 180)
    return refuse(value, "a longitude from -180 in the west to 180 in the east");
  out->latitude = latitude.degrees;
  out->longitude = longitude.degrees;
  return true;
}
