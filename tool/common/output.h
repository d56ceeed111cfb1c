// Writes a file whole or not at all.
#pragma once

#include <stdbool.h>
#include <stdio.h>

// Such as /dev/stdout, which is written to and not replaced.
bool output_is_stream(const char *path);

// Says now, before any long work, whether a file can be written there.
bool output_check(const char *path);

// It need not look for the stream's errors.
typedef bool (*encoder)(FILE *file, const void *what);

bool output_write(const char *path, encoder encode, const void *what);
