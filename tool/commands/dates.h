// Days and moments, as ISO 8601 writes them.
#pragma once

#include "commands/values.h"

typedef struct moment {
  double time;  // Seconds of UTC since 1970.
  int offset;   // Minutes by which the clock that told it is ahead of UTC.
} moment;

// Days since 1970. The last is in the range too.
typedef struct day_range {
  int first, last;
} day_range;

bool parse_moment(flag_value value, moment *out);
bool parse_days(flag_value value, day_range *out);

// As those read them.
label moment_label(moment moment);
label day_label(int day);
