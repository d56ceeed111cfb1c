// A leaf's triangles as seen from the apex, all set up at once. What a triangle hides lies behind
// its own plane, the cap, and inside the three planes through the apex and its edges: its shadow
// volume.
#pragma once

#include "trace/kernel/walk.h"

typedef struct leaf {
  vectors4 edges[3];  // Opposite each corner. Their normals are about 1 long, and point inwards.
                      // Cones have none.
  // From a height over an edge's plane to a barycentric coordinate, in proportion.
  floats weights[3];
  floats ray_offsets[3];  // A sight's: the edges' w for the points where rays meet the cap.
  vectors4 cap;           // Its normal is about 1 long, and points to the apex.
  vectors corners[3];
  floats reach;      // How far the corners are from the origin.
  floats rounding;   // How far off the cap may be.
  vectors4 depth;    // Positive where a ray may start that crosses the triangle.
  floats to_viewer;  // The cap's height there.
  floats winding;    // -1 where the cap has been turned against the winding, and otherwise 1.
  lanes triangles;   // Those that can hide anything that is behind their caps.
  lanes straddled;   // Those whose planes pass through a light with a size.
  lanes reversed;    // Those of them that can hide anything in front of their caps.
  leaf_place place;
} leaf;

// Beyond this many times a packet's distance, a triangle's rounding shows on a surface.
static const float VAST_DISTANCES = 16;

INLINE const float *corner_rows(const leaf_place *place, size_t corner) {
  return place->instance->mesh->bvh.corners + 9 * (size_t)place->first + 3 * corner * place->count;
}

static vec3 corner_in_doubles(const walk *w, const leaf_place *place, size_t corner,
                              lanes triangle) {
  const float *at = corner_rows(place, corner) + triangle;
  const float(*rows)[3] = place->instance->world_from_mesh;
  vec3 own = {at[0], at[place->count], at[2 * (size_t)place->count]};
  vec3 turned = {vec3_dot(vec3_from_floats(rows[0]), own), vec3_dot(vec3_from_floats(rows[1]), own),
                 vec3_dot(vec3_from_floats(rows[2]), own)};
  return vec3_add(turned, vec3_sub(place->instance->translation, w->origin));
}

// Floats misplace the plane of a vast triangle, and tilt that of a long sliver.
static void refine_cap(const walk *w, leaf *l, lanes triangle) {
  vec3 a = corner_in_doubles(w, &l->place, 0, triangle);
  vec3 normal = vec3_unit(vec3_cross(vec3_sub(corner_in_doubles(w, &l->place, 1, triangle), a),
                                     vec3_sub(corner_in_doubles(w, &l->place, 2, triangle), a)));
  l->cap.xyz = choose3(1U << triangle, splat_vec3(normal), l->cap.xyz);
  l->cap.w = choose(1U << triangle, splat((float)-vec3_dot(normal, a)), l->cap.w);
}

// A query's points may have been worked out from the corners, and so share what those round by
// along the normal. Its own coordinates stand for the distance from an eye, which it lacks.
static void refine_for_query(const walk *w, leaf *l, lanes triangle, float vast_reach) {
  refine_cap(w, l, triangle);
  const float(*rows)[3] = l->place.instance->world_from_mesh;
  double size = greater(vast_reach, FLT_EPSILON * lane_of(&l->reach, triangle));
  for (size_t corner = 0; corner < 3; corner++) {
    const float *at = corner_rows(&l->place, corner) + triangle;
    double along = 0;
    for (int axis = 0; axis < 3; axis++)
      for (size_t k = 0; k < 3; k++)
        along += fabsf(lane_of(axis_of(&l->cap.xyz, axis), triangle) * rows[axis][k] *
                       at[k * l->place.count]);
    size = greater(size, along);
  }
  l->rounding =
      choose(1U << triangle, least(l->rounding, splat(ROUNDING * (float)size)), l->rounding);
}

// Returns the longest that the translation is along an axis.
INLINE floats place_corners(const walk *w, leaf *l) {
  const instance *instance = l->place.instance;
  size_t count = l->place.count;
  vectors offset = splat_vec3(vec3_sub(instance->translation, w->origin));
  l->reach = splat(TINY_FLOAT);
  for (size_t k = 0; k < 3; k++) {
    const float *rows = corner_rows(&l->place, k);
    vectors own = {load(rows), load(rows + count), load(rows + 2 * count)};
    l->corners[k] = transform(instance->world_from_mesh, own, offset);
    l->reach = most(l->reach, largest_axis(l->corners[k]));
  }
  return largest_axis(offset);
}

// The sides are in units of the reach. The cap's normal follows the winding, and is taken from the
// two shortest sides, which meet at the widest angle.
INLINE void set_caps(const walk *w, leaf *l, const vectors sides[3], floats offset) {
  const float MOST_ERROR_IN_ROUNDINGS = 8;
  floats squares[3] = {dot(sides[0], sides[0]), dot(sides[1], sides[1]), dot(sides[2], sides[2])};
  lanes first_is_longest = below(most(squares[0], squares[2]), squares[1]);
  lanes second_is_longest = below(most(squares[0], squares[1]), squares[2]);
  vectors back = mul3(sides[0], splat(-1));
  vectors normal =
      cross(choose3(first_is_longest, back, sides[1]), choose3(second_is_longest, back, sides[2]));
  floats area = dot(normal, normal);
  lanes slivers = below(scale(area, MOST_ERROR_IN_ROUNDINGS * MOST_ERROR_IN_ROUNDINGS),
                        mul(squares[0], mul(squares[1], squares[2])));
  l->cap.xyz = mul3(normal, rough_inverse_root(most(area, splat(FLT_MIN))));
  l->cap.w = negate(dot(l->cap.xyz, l->corners[0]));
  floats vast_reach = splat(w->leaves ? VAST_DISTANCES * w->distance : HUGE_FLOAT);
  lanes vast = below(vast_reach, l->reach);
  l->rounding = scale(choose(vast, vast_reach, add(l->reach, offset)), ROUNDING);
  FOR_EACH_LANE (triangle, l->triangles & (vast | slivers)) refine_cap(w, l, triangle);
  if (w->leaves) return;
  float query_reach = VAST_DISTANCES * (float)lesser(w->query_size, HUGE_FLOAT);
  lanes long_as_far = below(splat(1), most(squares[0], most(squares[1], squares[2])));
  FOR_EACH_LANE (triangle, l->triangles & long_as_far & below(splat(query_reach), l->reach))
    refine_for_query(w, l, triangle, query_reach);
}

// Turns the caps to the apex. A triangle whose plane holds a light with no size hides nothing, so a
// lamp that is set in a ceiling shines out of it.
INLINE void face_apex(const walk *w, leaf *l) {
  vectors4 apex = splat4(w->apex);
  floats facing = dot4(l->cap, apex);
  floats edge_on =
      mul_add(l->rounding, scale(apex.w, 4), scale(largest_axis(apex.xyz), 4 * ROUNDING));
  lanes clear = below(add(magnitude(edge_on), splat(w->spread)), magnitude(facing));
  l->reversed = l->straddled = w->spread > 0 ? l->triangles & ~clear : 0;
  l->triangles &= clear | l->straddled;
  if (l->place.is_one_sided) {
    lanes outward = l->place.instance->determinant > 0 ? positive(facing) : negative(facing);
    l->triangles &= outward;
    l->reversed &= ~outward;
  }
  l->winding = sign_of(facing);
  l->cap = (vectors4){mul3(l->cap.xyz, l->winding), mul(l->cap.w, l->winding)};
}

INLINE void set_depth(const walk *w, leaf *l) {
  floats behind = add(l->cap.w, l->rounding), deviation = splat(l->place.instance->mesh->deviation);
  l->depth = w->is_sight ? (vectors4){l->cap.xyz, behind}
                         : (vectors4){mul3(l->cap.xyz, splat(-1)), negate(add(behind, deviation))};
  l->to_viewer = dot4(l->cap, splat4(w->viewer));
}

// Beams are culled by where they start, and close to the apex a seam is wider than the whole view.
// So the planes are put through the apex, with only the share of the seam that a ray has crossed by
// its start.
static void narrow_seams(const walk *w, leaf *l) {
  vectors apex = mul3(splat3(w->apex), splat(1 / w->apex[3]));
  floats start = splat(w->head_start);
  floats share = divide(start, most(sub(height_over(l->cap, apex), l->rounding), start));
  for (int k = 0; k < 3; k++) {
    floats along = dot(l->edges[k].xyz, apex);
    l->edges[k].w = sub(mul(most(add(along, l->edges[k].w), zeros()), share), along);
  }
}

// Neighbours overlap by what the planes may be off, so that no ray slips between them.
static void set_up_leaf(const walk *w, const leaf_place *place, leaf *l) {
  l->place = *place;
  l->triangles = (1U << place->count) - 1;
  floats offset = place_corners(w, l), per_reach = divide(splat(1), l->reach);
  vectors sides[3];
  for (int k = 0; k < 3; k++)
    sides[k] = mul3(sub3(l->corners[(k + 2) % 3], l->corners[(k + 1) % 3]), per_reach);
  set_caps(w, l, sides, offset);
  face_apex(w, l);
  floats seam = scale(add(l->reach, splat(w->is_sight ? 0 : w->distance)), ROUNDING / 2);
  set_depth(w, l);
  for (int k = 0; k < 3 && w->spread == 0; k++) {
    vectors from = l->corners[(k + 1) % 3];
    vectors normal = cross(towards(w->apex, from), sides[k]);
    floats per_length = rough_per_length(normal);
    normal = mul3(normal, mul(per_length, l->winding));
    l->edges[k] = (vectors4){normal, sub(seam, dot(normal, from))};
    l->weights[k] = divide(splat(1), per_length);
    if (w->is_sight) l->ray_offsets[k] = l->edges[k].w;
  }
  if (w->head_start > 0) narrow_seams(w, l);
}

// Neighbouring tiles meet the same leaves, so each thread keeps the latest that it has set up. It
// is good for one origin and one viewer. Clearing the keys empties it.
enum { CACHE_BITS = 6 };

typedef struct leaf_cache {
  struct leaf_key {
    const instance *instance;
    uint32_t first, flags;
    float apex[4], spread, distance;
  } keys[1 << CACHE_BITS];
  leaf leaves[1 << CACHE_BITS];
} leaf_cache;

// To a power of two, so that neighbouring tiles agree.
INLINE float round_distance(float distance) {
  return float_from_bits((bits_of(distance) + 0x400000) & 0x7F800000);
}

// `spare` is filled if the walk has no cache.
INLINE const leaf *find_leaf(const walk *w, const leaf_place *place, leaf *spare) {
  if (!w->leaves) return set_up_leaf(w, place, spare), spare;
  const uint32_t GOLDEN = 0x9E3779B1U;
  uint32_t flags = (uint32_t)place->is_one_sided << 1 | w->is_sight;
  uint32_t hash = ((uint32_t)place->instance->slot * GOLDEN + place->first + bits_of(w->apex[0]));
  struct leaf_key *key = &w->leaves->keys[hash * GOLDEN >> (32 - CACHE_BITS)];
  leaf *l = &w->leaves->leaves[key - w->leaves->keys];
  bool is_kept = key->instance == place->instance && key->first == place->first &&
                 key->flags == flags && key->distance == w->distance && key->spread == w->spread;
  for (int i = 0; i < 4; i++) is_kept &= bits_of(key->apex[i]) == bits_of(w->apex[i]);
  if (is_kept) return l;
  *key = (struct leaf_key){place->instance, place->first, flags, .spread = w->spread,
                           .distance = w->distance};
  memcpy(key->apex, w->apex, sizeof key->apex);
  set_up_leaf(w, place, l);
  return l;
}

// The triangles whose shadow volumes may hold part of a box.
INLINE lanes triangles_at_box(const leaf *l, vectors center, vectors extent) {
  floats inside = dot_add(magnitude3(l->depth.xyz), extent, height_over(l->depth, center));
  for (int k = 0; k < 3; k++)
    inside = least(inside,
                   dot_add(magnitude3(l->edges[k].xyz), extent, height_over(l->edges[k], center)));
  return not_negative(inside);
}

INLINE lanes triangles_at_beams(const walk *w, const leaf *l, lanes wanted) {
  const beams *b = &w->beams;
  if (!l->triangles) return 0;
  if (count_lanes(wanted) > FEW_BEAMS)
    return l->triangles & triangles_at_box(l, splat3(w->hull.center), splat3(w->hull.extent));
  lanes met = 0;
  FOR_EACH_LANE (i, wanted)
    met |=
        triangles_at_box(l, splat3((float[3]){b->center[0][i], b->center[1][i], b->center[2][i]}),
                         splat3((float[3]){b->extent[0][i], b->extent[1][i], b->extent[2][i]}));
  return l->triangles & met;
}

// The beams whose boxes may be partly in a triangle's shadow volume, and those that are wholly.
typedef struct overlap {
  lanes partly, wholly;
} overlap;

INLINE overlap beams_at_triangle(const beams *b, lanes wanted, const leaf *l, lanes triangle) {
  if (count_lanes(wanted) <= FEW_BEAMS) return (overlap){wanted, 0};
  overlap out = {0};
  FOR_EACH_VECTOR (first, wanted) {
    vectors center = load3(b->center, first), extent = load3(b->extent, first);
    floats outer = splat(HUGE_FLOAT), inner = outer;
    for (int k = 0; k < 4; k++) {
      vectors4 plane = splat_lane4(k < 3 ? &l->edges[k] : &l->depth, triangle);
      floats height = height_over(plane, center), radius = dot(magnitude3(plane.xyz), extent);
      outer = least(outer, add(height, radius));
      inner = least(inner, sub(height, radius));
    }
    out.partly |= not_negative(outer) << first;
    out.wholly |= positive(inner) << first;
  }
  return (overlap){out.partly & wanted, out.wholly & wanted};
}
