// Allocation through the host, and growable arrays. A failure is reported before it is returned.
#pragma once

#include "base/host.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

void *gn_default_reallocate(void *user, void *block, size_t size);

// Zeroed memory, or NULL.
void *gn_allocate(host *host, size_t count, size_t size);
void gn_free(host *host, void *block);

#define NEW(host, type, count) ((type *)gn_allocate(host, count, sizeof(type)))

// Arrays keep their capacity when emptied, so a warm frame allocates nothing.
#define ARRAY(type)         \
  struct {                  \
    type *items;            \
    size_t count, capacity; \
  }

// Returns the items, moved if need be. The capacity is left too small on failure.
void *gn_grow(host *host, void *items, size_t *capacity, size_t wanted, size_t size);

#define RESERVE(host, array, wanted)                                                         \
  ((wanted) <= (array).capacity ||                                                           \
   ((array).items = gn_grow(host, (array).items, &(array).capacity, wanted,                  \
                            sizeof *(array).items), /* NOLINT(bugprone-sizeof-expression) */ \
    (wanted) <= (array).capacity))

#define APPEND(host, array, item) \
  (RESERVE(host, array, (array).count + 1) && ((array).items[(array).count++] = (item), true))

#define FOR_EACH(type, item, array) /* NOLINTNEXTLINE(bugprone-macro-parentheses) */ \
  for (type *item = (array).items; (array).count && item < (array).items + (array).count; item++)
