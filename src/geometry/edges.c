#include "geometry/edges.h"

static edge_use use_at(const shape *shape, uint32_t corner) {
  const uint32_t *triangle = shape->triangles[corner / 3];
  uint32_t from = triangle[corner % 3], to = triangle[(corner + 1) % 3];
  return (edge_use){from < to ? from : to, from < to ? to : from, corner};
}

// A counting sort, which takes linear time however many edges meet at one vertex.
static void sort_corners(const shape *shape, bool by_low, const edge_use *from, edge_use *to,
                         uint32_t *starts) {
  uint32_t count = 3 * shape->triangle_count;
  for (uint32_t v = 0; v <= shape->vertex_count; v++) starts[v] = 0;
  for (uint32_t i = 0; i < count; i++) starts[(by_low ? from[i].low : from[i].high) + 1]++;
  for (uint32_t v = 0; v < shape->vertex_count; v++) starts[v + 1] += starts[v];
  for (uint32_t i = 0; i < count; i++) to[starts[by_low ? from[i].low : from[i].high]++] = from[i];
}

edge_use *gn_list_edge_uses(host *host, const shape *shape) {
  uint32_t count = 3 * shape->triangle_count;
  uint32_t *starts = NEW(host, uint32_t, (size_t)shape->vertex_count + 1);
  edge_use *spare = starts ? NEW(host, edge_use, count) : NULL;
  edge_use *uses = spare ? NEW(host, edge_use, count) : NULL;
  if (uses) {
    for (uint32_t corner = 0; corner < count; corner++) uses[corner] = use_at(shape, corner);
    sort_corners(shape, false, uses, spare, starts);
    sort_corners(shape, true, spare, uses, starts);
  }
  gn_free(host, spare);
  gn_free(host, starts);
  return uses;
}

size_t gn_count_edge_uses(const edge_use *uses, size_t first, size_t total) {
  size_t end = first + 1;
  while (end < total && uses[end].low == uses[first].low && uses[end].high == uses[first].high)
    end++;
  return end - first;
}
