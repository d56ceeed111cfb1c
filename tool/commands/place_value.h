// A place on Earth, as maps and people write it.
#pragma once

#include "commands/values.h"
#include "sun/position.h"

// As in 48.21,16.37 or 33.9 S 18.4 E or 48°12'30"N 16°22'23"E. It leaves the site's north alone.
bool parse_place(flag_value value, site *out);
