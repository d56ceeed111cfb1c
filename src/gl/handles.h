// What stands for a GL object. It needs no GL header, so the scene can hold these in any build.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Starts as all zeros.
typedef struct buffer {
  uint32_t name;
  size_t bytes;  // The most that it has held.
} buffer;

typedef enum texture_format {
  FORMAT_R8,
  FORMAT_RG8,
  FORMAT_RGBA8,
  FORMAT_R16F,
  FORMAT_RGBA16F,
  FORMAT_R32F,
  FORMAT_RG32F,
  FORMAT_RGBA32F,
  FORMAT_RG32UI,
  FORMAT_RGBA32UI,
  FORMAT_DEPTH16,
  FORMAT_DEPTH32F,
  FORMAT_DEPTH32F_STENCIL,
} texture_format;

typedef struct texture_shape {
  texture_format format;
  int width, height;
  int layers;  // 0 for a texture that is not an array.
} texture_shape;

// Starts as all zeros.
typedef struct texture {
  uint32_t name;
  texture_shape shape;
} texture;
