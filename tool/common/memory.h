#pragma once

#include <stdbool.h>
#include <stddef.h>

// Zeroed memory. The command ends if there is none.
void *allocate(size_t count, size_t size);

// A string to free.
char *text_of(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Says so, with the limit if there is one, and ends the process. Safe in a signal handler.
void memory_ran_out(void) __attribute__((noreturn));

// Libraries and drivers crash or exit when an allocation fails. From now on that ends in
// `memory_ran_out`. Call `memory_unguard` before the program's own exit.
void memory_guard(void);
void memory_unguard(void);

// Such as "the 300 MB that `ulimit -v` allows". NULL if the command was started with no limit.
const char *memory_limit(void);

// Whether so little is left under that limit that a driver may fail for it.
bool memory_is_short(void);

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline double megabytes(size_t bytes) { return (double)bytes / 1e6; }
