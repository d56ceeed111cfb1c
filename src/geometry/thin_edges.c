#include "geometry/thin_edges.h"

#include "geometry/edges.h"

enum { NOT_THIN = -1 };

static int step_of(const thin_edges *edges, double thickness) {
  if (!(thickness < edges->size)) return thickness < INFINITY ? 0 : NOT_THIN;
  return (int)lesser(-2 * log2(thickness / edges->size), THIN_STEPS - 1);
}

// From the edge, square to it, to the triangle's third corner.
static vec3 reach_of(const shape *shape, edge_use use) {
  vec3 low = vec3_from_floats(shape->positions[use.low]);
  vec3 along = vec3_unit(vec3_sub(vec3_from_floats(shape->positions[use.high]), low));
  uint32_t third = shape->triangles[use.corner / 3][(use.corner + 2) % 3];
  vec3 reach = vec3_sub(vec3_from_floats(shape->positions[third]), low);
  return vec3_sub(reach, vec3_scale(along, vec3_dot(reach, along)));
}

// A surface that bends by an angle at every step of some width closes on itself at a diameter of
// about 2 width / angle. A crease or a rim is as thin as its narrower side.
static double thickness_at(const shape *shape, const edge_use *uses, size_t count) {
  if (uses->low == uses->high) return INFINITY;
  vec3 a = reach_of(shape, uses[0]), b = reach_of(shape, uses[count - 1]);
  double width = lesser(vec3_length(a), vec3_length(b));
  if (count != 2) return width;
  double bend = vec3_length(vec3_add(vec3_unit(a), vec3_unit(b)));
  double thickness = width * greater(1, sqrt(2) / bend);
  return bend > 1e-3 ? thickness : INFINITY;
}

// Notes each edge's step in the `corner` of its first use, and NOT_THIN in the others.
static void grade(const shape *shape, edge_use *uses, thin_edges *out) {
  size_t total = 3 * (size_t)shape->triangle_count;
  for (size_t first = 0, count = 0; first < total; first += count) {
    count = gn_count_edge_uses(uses, first, total);
    int step = step_of(out, thickness_at(shape, uses + first, count));
    for (size_t i = 0; i < count; i++) uses[first + i].corner = (uint32_t)(i ? NOT_THIN : step);
    if (step != NOT_THIN) out->thinner_than[step]++;
  }
  for (int step = THIN_STEPS - 2; step >= 0; step--)
    out->thinner_than[step] += out->thinner_than[step + 1];
}

uint32_t *gn_find_thin_edges(host *host, const shape *shape, thin_edges *out) {
  *out = (thin_edges){.size = vec3_length(box_size(shape_bounds(shape)))};
  edge_use *uses = gn_list_edge_uses(host, shape);
  if (uses) grade(shape, uses, out);
  uint32_t *ends = uses ? NEW(host, uint32_t, 2 * (size_t)out->thinner_than[0]) : NULL;
  thin_edges next = *out;
  for (size_t i = 3 * (size_t)shape->triangle_count; ends && i-- > 0;) {
    if (uses[i].corner >= THIN_STEPS) continue;
    size_t place = --next.thinner_than[uses[i].corner];
    ends[2 * place] = uses[i].low;
    ends[2 * place + 1] = uses[i].high;
  }
  gn_free(host, uses);
  return ends;
}

uint32_t gn_count_thin_edges(const thin_edges *edges, double thickness) {
  int step = step_of(edges, thickness);
  return edges->thinner_than[step == NOT_THIN ? 0 : step];
}
