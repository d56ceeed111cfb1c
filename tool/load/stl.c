#include "load/stl.h"

#include <stdint.h>
#include <string.h>

enum { HEADER_BYTES = 84, TRIANGLE_BYTES = 50 };

size_t stl_triangles(bytes file) {
  uint32_t count = 0;
  if (file.size >= HEADER_BYTES)
    memcpy(&count, file.at + HEADER_BYTES - sizeof count, sizeof count);
  return count;
}

size_t stl_binary_size(size_t triangles) { return HEADER_BYTES + TRIANGLE_BYTES * triangles; }

// Only a count of 2^24 or more can lack a zero byte. Letters in its place would promise gigabytes.
bool stl_is_text(bytes file) {
  return !memchr(file.at, 0, file.size < HEADER_BYTES ? file.size : HEADER_BYTES) &&
         file.size < stl_binary_size(stl_triangles(file));
}
