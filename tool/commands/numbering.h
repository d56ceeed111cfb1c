// File names with a place for a frame's number: #### or %04d, and their like.
#pragma once

#include <stdbool.h>

bool has_number_place(const char *pattern);

// To free. The last such place in the file's own name takes the number.
char *numbered_path(const char *pattern, int number);
