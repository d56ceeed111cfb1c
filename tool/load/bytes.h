// Runs of bytes that belong to someone else, and need not end in a zero.
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef struct bytes {
  const char *at;  // NULL if there are none to be had.
  size_t size;
} bytes;

static inline bytes bytes_skip(bytes all, size_t count) {
  return (bytes){all.at + count, all.size - count};
}

bytes bytes_skip_spaces(bytes text);
bytes bytes_trim(bytes text);
bool bytes_start_with(bytes bytes, const char *text);
bool bytes_are(bytes bytes, const char *text);
size_t bytes_to_size(bytes text);  // The number that its first digits make.

// Each takes something off the front of `rest`, along with what ends it.
bytes bytes_take_until(bytes *rest, const char *mark);
bytes bytes_take_line(bytes *rest);
bytes bytes_take_word(bytes *rest);

// A copy with each letter replaced.
bytes bytes_replace(bytes text, int (*replace)(int));

// A copy made in steps. Each writes what replaces the start of the text, and returns the rest.
bytes bytes_rewrite(bytes text, bytes (*step)(bytes text, FILE *out));
