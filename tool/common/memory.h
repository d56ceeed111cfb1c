#pragma once

#include <stddef.h>

// Zeroed memory. The command ends if there is none.
void *allocate(size_t count, size_t size);

// A string to free.
char *text_of(const char *format, ...) __attribute__((format(printf, 1, 2)));

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline double megabytes(size_t bytes) { return (double)bytes / 1e6; }
