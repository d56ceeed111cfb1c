// File names.
#pragma once

#include <stdbool.h>

const char *path_name(const char *path);  // What follows the last slash.

// With its dot, or the empty end of the path.
const char *path_extension(const char *path);

// In either case. `extensions` is like ".jpg .jpeg".
bool path_has_extension(const char *path, const char *extensions);

// To free: the name without its folder or its extension.
char *path_stem(const char *path);
