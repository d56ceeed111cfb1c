// A leaf's triangles as seen from the apex, all set up at once. What a triangle hides lies behind
// its own plane, the cap, and inside the three planes through the apex and its edges: its shadow
// volume.
#pragma once

#include "trace/kernel/walk.h"

typedef struct leaf {
  vectors4 edges[3];  // Opposite each corner, and in proportion to its barycentric coordinate.
  vectors4 cap;       // Its normal is about 1 long, and points to the apex.
  vectors corners[3];
  floats reach;     // How far the corners are from the origin.
  floats rounding;  // How far off the cap may be.
  lanes triangles;  // Those that can hide anything.
  const leaf_place *place;
} leaf;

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
  vec3 a = corner_in_doubles(w, l->place, 0, triangle);
  vec3 normal = vec3_unit(vec3_cross(vec3_sub(corner_in_doubles(w, l->place, 1, triangle), a),
                                     vec3_sub(corner_in_doubles(w, l->place, 2, triangle), a)));
  l->cap.xyz = choose3(1U << triangle, splat_vec3(normal), l->cap.xyz);
  l->cap.w = choose(1U << triangle, splat((float)-vec3_dot(normal, a)), l->cap.w);
}

// Returns the longest that the translation is along an axis.
INLINE floats place_corners(const walk *w, leaf *l) {
  const instance *instance = l->place->instance;
  size_t count = l->place->count;
  vectors offset = splat_vec3(vec3_sub(instance->translation, w->origin));
  l->reach = splat(TINY_FLOAT);
  for (size_t k = 0; k < 3; k++) {
    const float *rows = corner_rows(l->place, k);
    vectors own = {load(rows), load(rows + count), load(rows + 2 * count)};
    l->corners[k] = transform(instance->world_from_mesh, own, offset);
    l->reach = most(l->reach, largest_axis(l->corners[k]));
  }
  return largest_axis(offset);
}

// The sides are in units of the reach. The cap's normal follows the winding.
INLINE void set_caps(const walk *w, leaf *l, const vectors sides[3], floats offset) {
  const float MOST_ERROR_IN_ROUNDINGS = 8;
  vectors normal = cross(sides[1], sides[2]);
  floats area = dot(normal, normal), side = most(dot(sides[1], sides[1]), dot(sides[2], sides[2]));
  lanes slivers = below(scale(area, MOST_ERROR_IN_ROUNDINGS * MOST_ERROR_IN_ROUNDINGS),
                        mul(side, mul(side, side)));
  l->cap.xyz = mul3(normal, rough_inverse_root(most(area, splat(FLT_MIN))));
  l->cap.w = negate(dot(l->cap.xyz, l->corners[0]));
  lanes vast = below(splat(w->vast_reach), l->reach);
  l->rounding = scale(choose(vast, splat(w->vast_reach), add(l->reach, offset)), ROUNDING);
  FOR_EACH_LANE (triangle, l->triangles & (vast | slivers)) refine_cap(w, l, triangle);
}

// Turns the caps to the apex, and returns -1 where that is against the winding. A triangle whose
// plane holds the apex hides nothing, so a lamp that is set in a ceiling shines out of it.
INLINE floats face_apex(const walk *w, leaf *l) {
  vectors4 apex = splat4(w->apex);
  floats facing = dot4(l->cap, apex), sign = sign_of(facing);
  floats edge_on =
      mul_add(l->rounding, scale(apex.w, 4), scale(largest_axis(apex.xyz), 4 * ROUNDING));
  l->triangles &= below(magnitude(edge_on), magnitude(facing));
  if (l->place->is_one_sided)
    l->triangles &= l->place->instance->determinant > 0 ? positive(facing) : negative(facing);
  l->cap = (vectors4){mul3(l->cap.xyz, sign), mul(l->cap.w, sign)};
  return sign;
}

// Neighbours overlap by what the planes may be off, so that no ray slips between them. `distance`
// is about how far the packet is from the origin.
INLINE void set_up_leaf(const walk *w, const leaf_place *place, float distance, leaf *l) {
  l->place = place;
  l->triangles = (1U << place->count) - 1;
  floats offset = place_corners(w, l), per_reach = divide(splat(1), l->reach);
  vectors sides[3];
  for (int k = 0; k < 3; k++)
    sides[k] = mul3(sub3(l->corners[(k + 2) % 3], l->corners[(k + 1) % 3]), per_reach);
  set_caps(w, l, sides, offset);
  floats sign = face_apex(w, l), seam = scale(add(l->reach, splat(distance)), ROUNDING / 2);
  for (int k = 0; k < 3; k++) {
    vectors from = l->corners[(k + 1) % 3];
    vectors normal = mul3(cross(towards(w->apex, from), sides[k]), sign);
    l->edges[k] = (vectors4){normal, sub(mul(largest_axis(normal), seam), dot(normal, from))};
  }
}

// The triangles whose shadow volumes may hold part of a beam's box. `cap` stands in for the leaf's.
INLINE lanes meet_triangles(const beams *b, lanes beam, const leaf *l, vectors4 cap) {
  vectors center = {splat(b->center[0][beam]), splat(b->center[1][beam]),
                    splat(b->center[2][beam])};
  vectors extent = {splat(b->extent[0][beam]), splat(b->extent[1][beam]),
                    splat(b->extent[2][beam])};
  floats inside = dot_add(magnitude3(cap.xyz), extent, height_over(cap, center));
  for (int k = 0; k < 3; k++)
    inside = least(inside,
                   dot_add(magnitude3(l->edges[k].xyz), extent, height_over(l->edges[k], center)));
  return l->triangles & not_negative(inside);
}

INLINE bool has_holes(const walk *w, const leaf_place *place) {
  return place->instance->mesh->cutout || w->scene->sections->count;
}

INLINE uint32_t shape_triangle(const leaf *l, lanes triangle) {
  return l->place->instance->mesh->bvh.triangles[l->place->first + triangle];
}

INLINE floats interpolate(const floats weights[3], float a, float b, float c) {
  return dot((vectors){weights[0], weights[1], weights[2]},
             (vectors){splat(a), splat(b), splat(c)});
}

INLINE void normalize_weights(const floats edges[3], floats weights[3]) {
  floats per_sum = divide(splat(1), add(add(edges[0], edges[1]), edges[2]));
  for (int k = 0; k < 3; k++) weights[k] = mul(edges[k], per_sum);
}

// Of rays that cross a triangle with these values of its edges' planes, those that neither a
// section plane nor a cut-out lets through.
static lanes find_solid(const walk *w, const leaf *l, lanes triangle, const floats edges[3],
                        lanes rays) {
  const sections *sections = w->scene->sections;
  const mesh *mesh = l->place->instance->mesh;
  floats weights[3];
  normalize_weights(edges, weights);
  for (const vec4 *plane = sections->planes; plane < sections->planes + sections->count; plane++) {
    float heights[3];
    for (int k = 0; k < 3; k++)
      heights[k] = (float)vec4_dot(
          *plane, vec4_from(vec3_add(lane_of3(&l->corners[k], triangle), w->origin), 1));
    rays &= not_negative(interpolate(weights, heights[0], heights[1], heights[2]));
  }
  if (!mesh->cutout) return rays;
  const uint32_t *vertices = mesh->shape.triangles[shape_triangle(l, triangle)];
  floats uv_alpha[3];
  for (int i = 0; i < 3; i++)
    uv_alpha[i] = interpolate(weights, mesh->shape.uvs[vertices[0]][i],
                              mesh->shape.uvs[vertices[1]][i], mesh->shape.uvs[vertices[2]][i]);
  FOR_EACH_LANE (ray, rays) {
    float alpha =
        cutout_sample(mesh->cutout, lane_of(&uv_alpha[0], ray), lane_of(&uv_alpha[1], ray));
    if (!(alpha * lane_of(&uv_alpha[2], ray) >= mesh->alpha_cutoff)) rays &= ~(1U << ray);
  }
  return rays;
}
