#include "geometry/solid.h"

#include "geometry/fans.h"

// Pieces are sets of triangles, each named by one of its own.
static uint32_t find_piece(uint32_t *pieces, uint32_t triangle) {
  while (pieces[triangle] != triangle) triangle = pieces[triangle] = pieces[pieces[triangle]];
  return triangle;
}

// The edge from one vertex to another, while the first one's fan is read.
typedef struct spoke {
  int32_t balance;  // Uses one way, less those the other.
  uint32_t hub_plus_one, triangle;
} spoke;

static void use_spoke(spoke *spoke, uint32_t hub, uint32_t triangle, int32_t way,
                      uint32_t *pieces) {
  if (spoke->hub_plus_one != hub + 1) {
    *spoke = (struct spoke){way, hub + 1, triangle};
    return;
  }
  uint32_t a = find_piece(pieces, triangle), b = find_piece(pieces, spoke->triangle);
  pieces[a > b ? a : b] = a > b ? b : a;
  spoke->balance += way;
}

// A surface is closed if it runs along every edge as often one way as the other.
static bool join_if_closed(const shape *shape, const fans *fans, spoke *spokes, uint32_t *pieces) {
  for (uint32_t t = 0; t < shape->triangle_count; t++) pieces[t] = t;
  for (uint32_t hub = 0; hub < shape->vertex_count; hub++) {
    const uint32_t *first = fans->corners.items + fans->starts.items[hub];
    const uint32_t *end = fans->corners.items + fans->starts.items[hub + 1];
    for (const uint32_t *corner = first; corner < end; corner++) {
      const uint32_t *triangle = shape->triangles[*corner / 3];
      uint32_t next = triangle[(*corner + 1) % 3], previous = triangle[(*corner + 2) % 3];
      if (next > hub) use_spoke(&spokes[next], hub, *corner / 3, 1, pieces);
      if (previous > hub) use_spoke(&spokes[previous], hub, *corner / 3, -1, pieces);
    }
    for (const uint32_t *corner = first; corner < end; corner++) {
      const uint32_t *triangle = shape->triangles[*corner / 3];
      if (spokes[triangle[0]].balance | spokes[triangle[1]].balance | spokes[triangle[2]].balance)
        return false;
    }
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
    shape->was_turned = true;
    flip(shape->triangles[t]);
    flip(shape->source_triangles[t]);
  }
}

bool gn_shape_find_solid(host *host, shape *shape) {
  fans fans = {0};
  spoke *spokes = gn_fans_list(host, shape, &fans) ? NEW(host, spoke, shape->vertex_count) : NULL;
  uint32_t *pieces = spokes ? NEW(host, uint32_t, shape->triangle_count) : NULL;
  shape->is_solid = pieces && join_if_closed(shape, &fans, spokes, pieces);
  gn_free(host, spokes);
  gn_fans_destroy(host, &fans);
  double *volumes = shape->is_solid ? NEW(host, double, shape->triangle_count) : NULL;
  if (volumes) turn_outwards(shape, pieces, volumes);
  gn_free(host, volumes);
  gn_free(host, pieces);
  return shape->is_solid ? volumes != NULL : pieces != NULL;
}
