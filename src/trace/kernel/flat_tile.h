// Most tiles show one plane that is all lit or all dark. Such a tile is a convex quadrilateral, so
// its corners settle it, and its pixels' points and normals need never be found.
#pragma once

#include "trace/kernel/lighting.h"

enum { LAST = TILE_SIDE - 1, CORNERS = 4, CORNER_LANES = (1 << CORNERS) - 1 };

// A lane is a corner.
typedef struct flat_tile {
  walk walk;
  vectors corners;
  floats slack;
  vec3 normal;  // Turned to the camera.
  bool is_dark, is_mixed, is_among_glass;
  leaf_place *last_occluder;
} flat_tile;

// Reversed Z is linear over a plane.
static float distance_from_plane(const float *first, size_t stride) {
  static const float COLUMNS[LANES] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  floats row = mul_add(load(COLUMNS), splat((first[LAST] - *first) / (float)LAST), splat(*first));
  floats rise = splat((first[LAST * stride] - *first) / (float)LAST), furthest = zeros();
  for (size_t y = 0; y < TILE_SIDE; y++)
    furthest = most(furthest,
                    magnitude(sub(mul_add(rise, splat((float)y), row), load(first + y * stride))));
  return highest(ALL_LANES, furthest);
}

// The corners are those of the pixels' footprints. Their reversed Z is extrapolated along the
// diagonals.
static seen_points find_corners(const tile *t, const float *first, size_t stride,
                                floats *reversed_z) {
  static const float XS[LANES] = {0, 1, 1, 0}, YS[LANES] = {0, 0, 1, 1};
  float ends[CORNERS] = {*first, first[LAST], first[LAST * stride + LAST], first[LAST * stride]};
  *reversed_z = splat(ends[0]);
  for (lanes i = 0; i < CORNERS; i++)
    *reversed_z =
        choose(1U << i, splat(ends[i] + (ends[i] - ends[(i + 2) % CORNERS]) * (0.5F / (float)LAST)),
               *reversed_z);
  floats x = mul_add(load(XS), splat(TILE_SIDE), splat((float)t->area.x0 - 0.5F));
  floats y = mul_add(load(YS), splat(TILE_SIDE), splat((float)t->area.y0 - 0.5F));
  return unproject(t->lens, far_points_at(t->lens, x, y), *reversed_z);
}

// If the tile is flat, it also gets its hull.
static bool find_flat_tile(tile *t, flat_tile *f) {
  const float *first = reversed_z_at(t->job, t->area.x0, t->area.y0);
  if (*first <= 0) return false;
  floats reversed_z;
  seen_points p = find_corners(t, first, t->job->reversed_z_stride, &reversed_z);
  floats per_distance = rough_per_length(p.nearer);
  floats error = error_at(t, &p, mul(dot(p.nearer, p.nearer), per_distance));
  floats allowed = mul(error, per_distance);
  floats off = splat(distance_from_plane(first, t->job->reversed_z_stride));
  if (~(at_most(off, allowed) & below(allowed, reversed_z)) & CORNER_LANES) return false;
  f->corners = p.position;
  f->slack = slack_at(t, p.position, error);
  vec3 normal = vec3_cross(vec3_sub(lane_of3(&f->corners, 2), lane_of3(&f->corners, 0)),
                           vec3_sub(lane_of3(&f->corners, 3), lane_of3(&f->corners, 1)));
  f->normal = vec3_unit(vec3_scale(normal, vec3_dot(normal, lane_of3(&p.nearer, 0)) < 0 ? -1 : 1));
  beams *b = &f->walk.beams;
  b->pixels[0] = CORNER_LANES;
  fit_beam(b, 0,
           &(cloud){sub3(f->corners, all_axes(f->slack)), add3(f->corners, all_axes(f->slack))});
  set_hull(t, (hull){{b->center[0][0], b->center[1][0], b->center[2][0]},
                     {b->extent[0][0], b->extent[1][0], b->extent[2][0]}});
  return true;
}

// A triangle misses the tile if one of its planes has all corners outside, and covers it if all
// have all inside.
static void test_corners(walk *w, const leaf_place *place, lanes beam) {
  flat_tile *f = (flat_tile *)w;
  const leaf *l = find_leaf(w, place, NULL);
  floats slack_sign = choose(parting_triangles(l), splat(1), splat(-1));
  lanes touching = l->triangles, covering = has_holes(w, place) || f->is_among_glass ? 0 : touching;
  for (int k = 0; k < PLANES && touching; k++) {
    floats low = splat(HUGE_FLOAT), high = negate(low);
    for (lanes i = 0; i < CORNERS; i++) {
      vectors corner = {splat_lane(&f->corners.x, i), splat_lane(&f->corners.y, i),
                        splat_lane(&f->corners.z, i)};
      floats height =
          k ? height_over(l->edges[k - 1], corner)
            : mul_add(slack_sign, splat_lane(&f->slack, i), height_over(l->depth, corner));
      low = least(low, height);
      high = most(high, height);
    }
    touching &= not_negative(high);
    covering &= positive(low);
  }
  if (!touching) return;
  f->is_dark = covering & touching;
  f->is_mixed = !f->is_dark;
  if (f->is_dark) *f->last_occluder = *place;
  w->beams.live &= ~beam;
}

// The value of the whole tile's mask, or -1 if its pixels must be traced.
static float light_flat_tile(flat_tile *f, const lighting *l, leaf_place *last_occluder) {
  const light *light = l->light;
  const float MARGIN = 0.02F;  // For what the normal may be off by.
  vectors way = ways_to(l->point, f->corners);
  floats cosine = mul(dot(splat_vec3(f->normal), way), rough_per_length(way));
  if (!(~below(cosine, splat(LEAST_SMOOTH_COSINE - MARGIN)) & CORNER_LANES)) return 0;
  lanes squarely_lit = below(splat(GRAZING_COSINE + MARGIN), cosine) & within_reach(l->reach, way);
  if (~squarely_lit & CORNER_LANES || !has_convex_reach(l->reach) || light_is_soft(light))
    return -1;
  walk *w = &f->walk;
  set_apex(w, l->point, 0);
  w->light_bit = light->group_bit;
  w->visit = test_corners;
  w->beams.live = 1;
  w->beams.end[0] = end_at_apex(w);
  f->is_dark = f->is_mixed = f->is_among_glass = false;
  f->last_occluder = last_occluder;
  leaf_place last = *last_occluder;
  if (last.instance) test_corners(w, &last, 1);
  walk_scene(w);
  f->is_among_glass = true;
  walk_group(w, GLASS_GROUP);
  return f->is_mixed ? -1 : f->is_dark ? (float)light->transparency : 1;
}
