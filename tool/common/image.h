// Pictures in memory, and writing them whole or not at all.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The bottom row is first, as in GL.
typedef struct image {
  uint8_t *pixels;  // To free.
  int width, height, channels;
} image;

image image_create(int width, int height, int channels);

static inline size_t image_area(const image *image) {
  return (size_t)image->width * (size_t)image->height;
}

bool image_is_jpeg(const char *path);

// Says now, before any long work, whether a picture can be written there.
bool image_check_output(const char *path);

// PNG or JPEG, by the extension.
bool image_write(const image *image, const char *path);
