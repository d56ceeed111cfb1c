// A model's files, as people really save them. They stay in memory until the reader's process ends.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct bytes {
  const char *at;  // NULL if there are none to be had.
  size_t size;
} bytes;

// The text formats come as UTF-8 with no byte-order mark, however they were saved. Sets errno.
bytes file_read(const char *path);

// To free, or NULL: the file that a model means by `name`. That may be a URI, or have backslashes,
// the wrong case, or a folder on the author's machine.
char *file_find(const char *model_path, const char *name);

bool bytes_start_with(bytes bytes, const char *text);
