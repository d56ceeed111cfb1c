// What shapes are packed into for the GPU.
#pragma once

#include <stdint.h>

typedef union word {
  uint32_t bits;
  float number;
} word;

typedef struct texel {
  word at[4];
} texel;
