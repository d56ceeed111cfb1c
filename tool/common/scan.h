// Reads typed text from left to right. A scan skips spaces first, and moves on only if it succeeds.
#pragma once

#include <stdbool.h>

// No-break spaces too, which come with what is pasted from a page.
const char *skip_spaces(const char *text);

// The first that fits of several words, in either case. `words` is like "UTC GMT Z".
bool scan_any(const char **text, const char *words);

// Its sign may be a typesetter's minus. It is small enough for a float to hold its square.
bool scan_number(const char **text, double *out);
