#include "geometry/fans.h"

#include <string.h>

bool gn_fans_list(host *host, const shape *shape, fans *out) {
  const uint32_t *vertices = *shape->triangles;
  size_t count = 3 * (size_t)shape->triangle_count, ends = (size_t)shape->vertex_count + 1;
  if (!RESERVE(host, out->starts, ends) || !RESERVE(host, out->corners, count)) return false;
  uint32_t *starts = memset(out->starts.items, 0, ends * sizeof *starts);
  for (size_t i = 0; i < count; i++) starts[vertices[i]]++;
  for (size_t v = 1; v < ends; v++) starts[v] += starts[v - 1];
  for (size_t i = count; i-- > 0;) out->corners.items[--starts[vertices[i]]] = (uint32_t)i;
  return true;
}

void gn_fans_destroy(host *host, fans *fans) {
  gn_free(host, fans->starts.items);
  gn_free(host, fans->corners.items);
}
