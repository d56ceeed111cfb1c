// NumPy's file format, version 1.0.
#pragma once

#include <stdbool.h>

// Four bytes to a value, with the bottom row first. The file has the top row first.
typedef struct npy_picture {
  const void *values;
  int width, height, channels;  // With one channel, the array has two dimensions.
  bool are_integers;            // Otherwise floats.
} npy_picture;

bool npy_write(const npy_picture *picture, const char *path);
