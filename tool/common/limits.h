// The most that the command takes. docs/command.md and docs/files.md state them.
#pragma once

#include <stdint.h>

enum {
  MAX_STORED_TRIANGLES = 50000000,   // Each mesh counted once.
  MAX_DRAWN_TRIANGLES = 2000000000,  // Each copy counted.
  MAX_INSTANCES = 2000000,
  MAX_NODE_DEPTH = 1000,
  MAX_TEXTURE_SIDE = 16384,
  MAX_PICTURE_SIDE = 16384,
  FIRST_YEAR = 1600,
  LAST_YEAR = 2400,
  MAX_DAYS = 3660,
  MAX_CSV_BYTES = 500000000,
};

#define MAX_FILE_BYTES INT64_C(4000000000)
#define MAX_TEXELS INT64_C(2000000000)  // In all textures together.
