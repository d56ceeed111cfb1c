// Hands out squares of a texture, with sides that are powers of two. They are counted along a Z
// curve, so the texture can grow by doubling without moving any.
#pragma once

#include <stdint.h>

#include "geometry/bounds.h"

enum { SMALLEST_SQUARE = 128, LARGEST_TILING = 16384 };

// Starts as all zeros.
typedef struct tiling {
  uint8_t is_taken[(LARGEST_TILING / SMALLEST_SQUARE) * (LARGEST_TILING / SMALLEST_SQUARE)];
} tiling;

// Empty if there is no room within a square of `most` texels each way.
rect gn_tiling_take(tiling *tiling, int side, int most);

// An empty square is allowed.
void gn_tiling_give_back(tiling *tiling, rect square);

// What the texture must cover to hold the square and all before it.
rect gn_tiling_extent(rect square);
