#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#include "base/diagnostics.h"

void *gn_default_reallocate(void *user, void *block, size_t size) {
  (void)user;
  if (size) return realloc(block, size);
  free(block);
  return NULL;
}

static void *resize(host *host, void *block, size_t count, size_t size) {
  void *resized = count <= SIZE_MAX / size ? host->reallocate(host->user, block, count * size) : 0;
  if (!resized)
    gn_report(host, GN_ERROR_OUT_OF_MEMORY, "There is no memory for %.0f bytes",
              (double)count * (double)size);
  return resized;
}

void *gn_allocate(host *host, size_t count, size_t size) {
  void *block = resize(host, NULL, count ? count : 1, size);
  if (block) memset(block, 0, count * size);
  return block;
}

void gn_free(host *host, void *block) {
  if (block) host->reallocate(host->user, block, 0);
}

void *gn_grow(host *host, void *items, size_t *capacity, size_t wanted, size_t size) {
  size_t grown = wanted > 2 * *capacity ? wanted : 2 * *capacity;
  void *moved = resize(host, items, grown, size);
  if (!moved) return items;
  *capacity = grown;
  return moved;
}
