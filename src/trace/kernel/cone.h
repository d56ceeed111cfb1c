// The cones from points to a light's disc, and what a triangle covers of each.
#pragma once

#include "trace/kernel/disc.h"
#include "trace/kernel/emitter.h"
#include "trace/kernel/occlusion.h"

// The light as one packet sees it.
typedef struct emitter_disc {
  vec4 point;
  float size;
  vectors along_rows;  // Roughly.
} emitter_disc;

// An edge that lies along the rows would make bands, so they keep away from the world's axes.
static emitter_disc face_disc(vec4 point, double size, vec3 from) {
  static const vec3 SLANTS[] = {
      {0.36, 0.48, 0.8}, {0.8, -0.36, 0.48}, {-0.48, 0.8, 0.36}, {0.6, 0.64, -0.48}};
  vec3 axis = vec3_unit(vec3_sub(vec4_xyz(point), vec3_scale(from, point.w))), best = SLANTS[0];
  double widest = 0;
  for (const vec3 *slant = SLANTS; slant < SLANTS + COUNT_OF(SLANTS); slant++) {
    vec3 across = vec3_abs(vec3_cross(axis, *slant)), steep = vec3_abs(axis);
    double angle = lesser(lesser(across.x + (steep.x > 0.99), across.y + (steep.y > 0.99)),
                          across.z + (steep.z > 0.99));
    if (angle > widest) best = *slant;
    widest = greater(widest, angle);
  }
  return (emitter_disc){point, (float)size, splat_vec3(best)};
}

// Three axes at each of some points, with z towards the light.
typedef struct axes {
  vectors from, x, y, z;
} axes;

// They are of unit length. Gives the length of the way to the light too, which is 1 for a sun.
INLINE axes axes_at(const emitter_disc *e, vectors from, floats *distance) {
  vectors way = ways_to(e->point, from), z = unit(way), y = unit(cross(z, e->along_rows));
  *distance = dot(way, z);
  return (axes){from, cross(y, z), y, z};
}

INLINE vectors on_axes(const axes *a, vectors offset) {
  return (vectors){dot(offset, a->x), dot(offset, a->y), dot(offset, a->z)};
}

INLINE axes splat_axes(const axes *a, lanes lane) {
  return (axes){splat_lane3(&a->from, lane), splat_lane3(&a->x, lane), splat_lane3(&a->y, lane),
                splat_lane3(&a->z, lane)};
}

// ---- Culling: a lane is a triangle --------------------------------------------------------------

// Each holds the cones from all the points of a box.
typedef struct wide_cones {
  axes axes;
  vectors extent;  // Of the box, along those.
  floats spread;   // How fast it widens.
  floats end;
} wide_cones;

// From a box that is close to a lamp, cones go every way.
static void widen_cones(const emitter_disc *e, vectors center, vectors extent, wide_cones *out) {
  floats distance, size = splat(e->size);
  axes a = out->axes = axes_at(e, center, &distance);
  floats tilt = divide(scale(root(dot(extent, extent)), (float)e->point.w), distance);
  floats depth = sub(distance, mul(size, tilt));
  lanes is_bounded = below(tilt, splat(0.5F)) & positive(depth);
  out->extent = choose3(is_bounded,
                        (vectors){dot(magnitude3(a.x), extent), dot(magnitude3(a.y), extent),
                                  dot(magnitude3(a.z), extent)},
                        all_axes(splat(HUGE_FLOAT)));
  out->spread = choose(is_bounded, divide(size, depth), zeros());
  out->end =
      choose(e->point.w > 0 ? is_bounded : 0, mul_add(size, tilt, distance), splat(HUGE_FLOAT));
}

INLINE floats most_of_three(floats a, floats b, floats c) { return most(most(a, b), c); }

// Those that are wholly to one side of a square pyramid. `width` is its half width at each corner.
INLINE lanes beside_pyramid(const floats at[3], const floats width[3]) {
  return positive(most(
      least_of_three(sub(at[0], width[0]), sub(at[1], width[1]), sub(at[2], width[2])),
      negate(most_of_three(add(at[0], width[0]), add(at[1], width[1]), add(at[2], width[2])))));
}

// Those that an edge parts from a circle and a box about the origin, seen along z.
INLINE lanes beside_edges(const vectors at[3], vectors extent, floats radius) {
  floats areas[3], reaches[3];
  for (int k = 0; k < 3; k++) {
    const vectors *a = &at[(k + 1) % 3], *b = &at[(k + 2) % 3];
    floats x = magnitude(sub(a->y, b->y)), y = magnitude(sub(a->x, b->x));
    areas[k] = sub(mul(a->x, b->y), mul(a->y, b->x));
    reaches[k] =
        mul_add(root(mul_add(x, x, mul(y, y))), radius, mul_add(x, extent.x, mul(y, extent.y)));
  }
  floats sign = sign_of(add(add(areas[0], areas[1]), areas[2]));
  return negative(least_of_three(mul_add(areas[0], sign, reaches[0]),
                                 mul_add(areas[1], sign, reaches[1]),
                                 mul_add(areas[2], sign, reaches[2])));
}

typedef struct z_spans {
  floats nearest, furthest;
} z_spans;

// The triangles that may be in one wide cone.
static lanes triangles_in_cone(const leaf *l, lanes triangles, const wide_cones *cones, lanes cone,
                               z_spans *z) {
  axes a = splat_axes(&cones->axes, cone);
  vectors extent = splat_lane3(&cones->extent, cone), at[3];
  floats spread = splat_lane(&cones->spread, cone), xs[3], ys[3], widths[3], heights[3];
  extent = add3(extent, all_axes(scale(l->reach, ROUNDING)));
  for (int k = 0; k < 3; k++) {
    at[k] = on_axes(&a, sub3(l->corners[k], a.from));
    floats radius = mul(add(at[k].z, extent.z), spread);
    xs[k] = at[k].x;
    ys[k] = at[k].y;
    widths[k] = add(radius, extent.x);
    heights[k] = add(radius, extent.y);
  }
  *z = (z_spans){least_of_three(at[0].z, at[1].z, at[2].z),
                 most_of_three(at[0].z, at[1].z, at[2].z)};
  floats furthest = add(z->furthest, extent.z);
  triangles &= not_negative(furthest) & at_most(z->nearest, splat_lane(&cones->end, cone)) &
               ~(beside_pyramid(xs, widths) | beside_pyramid(ys, heights));
  return triangles ? triangles & ~beside_edges(at, extent, mul(furthest, spread)) : 0;
}

// The wide cones of a walk's hull and its beams, made when they are first needed.
typedef struct cone_bounds {
  emitter_disc emitter;
  wide_cones hull, beams[MAX_BEAMS / LANES];
  bool has_hull, has_beams;
} cone_bounds;

static void aim_cones(cone_bounds *b, walk *w, const light *light) {
  b->emitter.point = emitter_point(&light->emitter, w->origin);
  b->emitter.size = (float)light_penumbra_size(light);
  b->has_hull = b->has_beams = false;
  set_apex(w, b->emitter.point, b->emitter.size);
}

static lanes triangles_in_hull(cone_bounds *b, const walk *w, const leaf *l, z_spans *z) {
  vectors center = splat3(w->hull.center), extent = splat3(w->hull.extent);
  floats behind = dot_add(magnitude3(l->depth.xyz), extent, height_over(l->depth, center));
  lanes triangles = (l->triangles & not_negative(behind)) | l->reversed;
  if (!triangles) return 0;
  if (!b->has_hull) {
    b->emitter = face_disc(b->emitter.point, b->emitter.size, vec3_from_floats(w->hull.center));
    widen_cones(&b->emitter, center, extent, &b->hull);
  }
  b->has_hull = true;
  return triangles_in_cone(l, triangles, &b->hull, 0, z);
}

// Of some that are in the hull.
static lanes triangles_in_beam(cone_bounds *b, const walk *w, const leaf *l, lanes triangles,
                               lanes beam) {
  if (w->beams.count == 1) return triangles;
  FOR_EACH_VECTOR (first, b->has_beams ? 0 : w->beams.live)
    widen_cones(&b->emitter, load3(w->beams.center, first), load3(w->beams.extent, first),
                &b->beams[first / LANES]);
  b->has_beams = true;
  z_spans z;
  return triangles_in_cone(l, triangles, &b->beams[beam / LANES], beam % LANES, &z);
}

// ---- Covering: a lane is a point ----------------------------------------------------------------

// On these axes z is 1 at a lamp, and a point lies before (x, y) / w of the unit disc.
typedef struct cones {
  axes axes;
  floats w_per_z, first_w;
  floats slack;
} cones;

// A light with no size gets one that is too small to show.
static void open_cones(const emitter_disc *e, vectors from, floats slack, cones *out) {
  const float LEAST_SPREAD = 1e-5F;
  floats distance;
  axes a = axes_at(e, from, &distance);
  floats per_size = divide(splat(1), most(splat(e->size), scale(distance, LEAST_SPREAD)));
  a = (axes){from, mul3(a.x, per_size), mul3(a.y, per_size), mul3(a.z, divide(splat(1), distance))};
  *out = (cones){a, splat(1), zeros(), slack};
}

// What one triangle covers of some points' discs.
typedef struct cover {
  vectors edges[3];  // Lines, whose values are in proportion to barycentric coordinates.
  polygon polygon;   // Set only if some are partly covered.
  lanes partly, wholly;
  float low, high;  // Bounds on y.
} cover;

// The points that the triangle may hide. The rule for those within their slack of it is that of
// occlusion.h, and they are moved clear of it. `sign` gets the winding that each sees.
INLINE lanes face_triangle(const walk *w, const leaf *l, lanes triangle, const cones *c,
                           lanes points, vectors *from, floats *sign) {
  vectors4 cap = splat_lane4(&l->cap, triangle);
  floats behind = height_over(splat_lane4(&l->depth, triangle), c->axes.from);
  lanes hidden = l->triangles >> triangle & 1 ? points : 0, clear = at_most(c->slack, behind);
  lanes touching = hidden & ~clear & at_most(negate(c->slack), behind);
  if (touching && !(parting_triangles(l) >> triangle & 1)) touching = 0;
  *from = c->axes.from;
  *sign = splat_lane(&l->winding, triangle);
  if (touching) {
    *from = back_off(w, *from, c->slack, touching);
    floats lack = sub(c->slack, height_over(splat_lane4(&l->depth, triangle), *from));
    *from = mul_add3(cap.xyz, choose(touching & positive(lack), negate(lack), zeros()), *from);
  }
  hidden &= clear | touching;
  if (!(l->reversed >> triangle & 1)) return hidden;
  lanes before = points & below(c->slack, mul_add(height_over(cap, *from), splat(2), behind));
  *sign = choose(before, negate(*sign), *sign);
  return hidden | before;
}

// The line along which a value that is linear over the triangle is 0.
INLINE vectors line_of(const cover *c, floats a, floats b, floats d) {
  return mul_add3(c->edges[0], a, mul_add3(c->edges[1], b, mul3(c->edges[2], d)));
}

// Only what is short of a lamp, and what section planes keep, hides anything. Returns the count.
INLINE int find_lines(const walk *w, const leaf *l, lanes triangle, const floats z[3],
                      const cover *c, vectors out[MOST_SIDES]) {
  int count = 0;
  for (; count < 3; count++) out[count] = c->edges[count];
  if (l->straddled >> triangle & 1 && w->apex[3] > 0)
    out[count++] = line_of(c, sub(splat(1), z[0]), sub(splat(1), z[1]), sub(splat(1), z[2]));
  for (int plane = 0; plane < w->scene->sections->count; plane++) {
    float heights[3];
    section_heights(w, l, triangle, plane, heights);
    out[count++] = line_of(c, splat(heights[0]), splat(heights[1]), splat(heights[2]));
  }
  return count;
}

INLINE floats length_of_normal(vectors line) {
  return root(mul_add(line.x, line.x, mul(line.y, line.y)));
}

INLINE void bound_rows(const floats y[3], const floats w[3], cover *c) {
  c->low = -1;
  c->high = 1;
  if (c->partly & ~positive(least_of_three(w[0], w[1], w[2]))) return;
  floats a = divide(y[0], w[0]), b = divide(y[1], w[1]), d = divide(y[2], w[2]);
  c->low = lowest(c->partly, least_of_three(a, b, d));
  c->high = highest(c->partly, most_of_three(a, b, d));
}

// Rasterises in homogeneous coordinates, so nothing is clipped (Olano and Greer, "Triangle Scan
// Conversion using 2D Homogeneous Coordinates", 1997). With `is_mottled`, no point counts as wholly
// covered. False if none is covered at all.
static bool cover_cones(const walk *w, const leaf *l, lanes triangle, const cones *cones,
                        lanes points, bool is_mottled, cover *out) {
  vectors from, lines[MOST_SIDES];
  floats sign, x[3], y[3], z[3], ws[3];
  points = face_triangle(w, l, triangle, cones, points, &from, &sign);
  if (!points) return false;
  for (int k = 0; k < 3; k++) {
    vectors at = on_axes(&cones->axes, sub3(splat_lane3(&l->corners[k], triangle), from));
    x[k] = at.x;
    y[k] = at.y;
    z[k] = at.z;
    ws[k] = mul_add(at.z, cones->w_per_z, cones->first_w);
  }
  points &= ~(beside_pyramid(x, ws) | beside_pyramid(y, ws));
  if (!points) return false;
  for (int k = 0; k < 3; k++) {
    int i = (k + 1) % 3, j = (k + 2) % 3;
    out->edges[k] = mul3(cross((vectors){x[i], y[i], ws[i]}, (vectors){x[j], y[j], ws[j]}), sign);
  }
  int count = find_lines(w, l, triangle, z, out, lines);
  out->wholly = is_mottled ? 0 : points;
  for (int k = 0; k < count; k++) {
    floats reach = length_of_normal(lines[k]);
    points &= below(negate(reach), lines[k].z);
    out->wholly &= below(reach, lines[k].z);
  }
  out->partly = points & ~out->wholly;
  if (!out->partly) return points;
  out->polygon.count = 0;
  for (int k = 0; k < count; k++) add_side(&out->polygon, lines[k], out->partly);
  bound_rows(y, ws, out);
  return true;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FOR_EACH_ROW(i, disc, cover)                                          \
  for (int i = 0; i < (disc)->rows && (disc)->row[i].y <= (cover)->high; i++) \
    if ((disc)->row[i].y >= (cover)->low)
// NOLINTEND(bugprone-macro-parentheses)

// Where a cell's ray meets the triangle's picture, or comes nearest to that.
INLINE vectors places_in_cell(const leaf *l, lanes triangle, const cover *c, vectors cell) {
  floats weights[3];
  for (int k = 0; k < 3; k++) weights[k] = most(dot(c->edges[k], cell), splat(FLT_MIN));
  floats per_sum = divide(splat(1), add(add(weights[0], weights[1]), weights[2]));
  for (int k = 0; k < 3; k++) weights[k] = mul(weights[k], per_sum);
  return picture_places(l, triangle, weights);
}

// The discs that have any bit of a cell.
INLINE lanes discs_in_cell(floats bits, int first_column) {
  return positive(
      from_ints(both_bits(bits, splat(float_from_bits((uint32_t)CELL_BITS << first_column)))));
}
