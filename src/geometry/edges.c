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

// Pieces are sets of triangles, each named by one of its own.
static uint32_t find_piece(uint32_t *pieces, uint32_t triangle) {
  while (pieces[triangle] != triangle) triangle = pieces[triangle] = pieces[pieces[triangle]];
  return triangle;
}

// A surface is closed if it runs along every edge as often one way as the other.
static bool join_if_closed(const shape *shape, const edge_use *uses, uint32_t *pieces) {
  size_t total = 3 * (size_t)shape->triangle_count;
  for (uint32_t t = 0; t < shape->triangle_count; t++) pieces[t] = t;
  for (size_t first = 0, count = 0; first < total; first += count) {
    count = gn_count_edge_uses(uses, first, total);
    if (uses[first].low == uses[first].high) continue;
    ptrdiff_t balance = 0;
    for (size_t i = first; i < first + count; i++) {
      balance += edge_use_rises(shape, uses[i]) ? 1 : -1;
      uint32_t piece = find_piece(pieces, uses[first].corner / 3);
      pieces[find_piece(pieces, uses[i].corner / 3)] = piece;
    }
    if (balance) return false;
  }
  return true;
}

static double signed_volume(const shape *shape, uint32_t triangle, uint32_t apex) {
  vec3 corners[3];
  for (int k = 0; k < 3; k++)
    corners[k] = vec3_sub(vec3_from_floats(shape->positions[shape->triangles[triangle][k]]),
                          vec3_from_floats(shape->positions[apex]));
  return vec3_dot(corners[0], vec3_cross(corners[1], corners[2]));
}

static void flip(uint32_t triangle[3]) {
  uint32_t second = triangle[1];
  triangle[1] = triangle[2];
  triangle[2] = second;
}

static void turn_outwards(shape *shape, uint32_t *pieces, double *volumes) {
  for (uint32_t t = 0; t < shape->triangle_count; t++) {
    uint32_t piece = find_piece(pieces, t);
    volumes[piece] += signed_volume(shape, t, shape->triangles[piece][0]);
  }
  for (uint32_t t = 0; t < shape->triangle_count; t++) {
    if (volumes[find_piece(pieces, t)] >= 0) continue;
    flip(shape->triangles[t]);
    flip(shape->source_triangles[t]);
  }
}

bool gn_shape_find_solid(host *host, shape *shape) {
  edge_use *uses = gn_list_edge_uses(host, shape);
  uint32_t *pieces = uses ? NEW(host, uint32_t, shape->triangle_count) : NULL;
  double *volumes = pieces ? NEW(host, double, shape->triangle_count) : NULL;
  shape->is_solid = volumes && join_if_closed(shape, uses, pieces);
  if (shape->is_solid) turn_outwards(shape, pieces, volumes);
  gn_free(host, volumes);
  gn_free(host, pieces);
  gn_free(host, uses);
  return volumes;
}
