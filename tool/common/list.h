// Growable arrays are stb_ds's: plain pointers that start as NULL.
#pragma once

#include <stb_ds.h>

#define typeof __typeof__  // Its hash maps use the word, which is not C11's.

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FOR_EACH(type, item, list) \
  for (type *item = (list); item && item < (list) + arrlen(list); item++)
// NOLINTEND(bugprone-macro-parentheses)
