#include "sun/order.h"

#include <stdlib.h>

#include "common/memory.h"

enum { CELL = 16 };  // The points in a vector.

typedef struct entry {
  vec3s at;
  uint32_t number;
} entry;

static int longest_axis(const entry *entries, ptrdiff_t count) {
  extent bounds = EMPTY_EXTENT;
  for (const entry *e = entries; e < entries + count; e++)
    bounds = extent_union(bounds, (extent){e->at, e->at});
  vec3s size = extent_size(bounds);
  int axis = size.y > size.x;
  return size.z > size.raw[axis] ? 2 : axis;
}

// Hoare's selection: the `nth` lowest along the axis come first.
static void select_lowest(entry *e, ptrdiff_t count, ptrdiff_t nth, int axis, unsigned *seed) {
  for (ptrdiff_t low = 0, high = count - 1; low < high;) {
    float pivot = e[low + rand_r(seed) % (high - low + 1)].at.raw[axis];
    ptrdiff_t i = low, k = high;
    while (i <= k) {
      while (e[i].at.raw[axis] < pivot) i++;
      while (pivot < e[k].at.raw[axis]) k--;
      if (i > k) break;
      entry swapped = e[i];
      e[i++] = e[k];
      e[k--] = swapped;
    }
    if (k < nth) low = i;
    if (nth < i) high = k;
  }
}

static void split(entry *entries, ptrdiff_t count, unsigned *seed) {
  if (count <= CELL) return;
  ptrdiff_t half = CELL;
  while (2 * half < count) half *= 2;
  select_lowest(entries, count, half, longest_axis(entries, count), seed);
  split(entries, half, seed);
  split(entries + half, count - half, seed);
}

uint32_t *order_places(const void *items, size_t count, size_t stride) {
  entry *entries = allocate(count, sizeof *entries);
  for (size_t i = 0; i < count; i++) {
    const place *at = (const void *)((const char *)items + i * stride);
    entries[i] = (entry){offset_from(*(const place *)items, *at), (uint32_t)i};
  }
  split(entries, (ptrdiff_t)count, &(unsigned){1});
  uint32_t *order = NULL;
  for (size_t i = 0; i < count; i++) arrput(order, entries[i].number);
  free(entries);
  return order;
}
