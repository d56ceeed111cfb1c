// Refuses a file that is past one of common/limits.h.
#pragma once

#include <stdbool.h>

typedef enum limit {
  LIMIT_FILE_BYTES,
  LIMIT_STORED_TRIANGLES,
  LIMIT_DRAWN_TRIANGLES,
  LIMIT_INSTANCES,
  LIMIT_NODE_DEPTH,
  LIMIT_TEXTURE_SIDE,
  LIMIT_TEXELS,
} limit;

bool within_limit(const char *path, limit limit, double amount);
