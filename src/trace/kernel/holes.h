// Where cut-outs and section planes let rays through a triangle.
#pragma once

#include "trace/kernel/leaf.h"

INLINE bool has_holes(const walk *w, const leaf_place *place) {
  return place->instance->mesh->cutout || w->scene->sections->count;
}

INLINE uint32_t shape_triangle(const leaf *l, lanes triangle) {
  return l->place.instance->mesh->bvh.triangles[l->place.first + triangle];
}

INLINE floats interpolate(const floats weights[3], float a, float b, float c) {
  return dot((vectors){weights[0], weights[1], weights[2]},
             (vectors){splat(a), splat(b), splat(c)});
}

INLINE void find_barycentrics(const leaf *l, lanes triangle, const floats edges[3], floats out[3]) {
  for (int k = 0; k < 3; k++) out[k] = mul(edges[k], splat_lane(&l->weights[k], triangle));
  floats per_sum = divide(splat(1), add(add(out[0], out[1]), out[2]));
  for (int k = 0; k < 3; k++) out[k] = mul(out[k], per_sum);
}

// The heights of a triangle's corners over a section plane.
INLINE void section_heights(const walk *w, const leaf *l, lanes triangle, int plane, float out[3]) {
  for (int k = 0; k < 3; k++)
    out[k] = (float)vec4_dot(w->scene->sections->planes[plane],
                             vec4_from(vec3_add(lane_of3(&l->corners[k], triangle), w->origin), 1));
}

// U, v and the vertices' alpha.
INLINE vectors picture_places(const leaf *l, lanes triangle, const floats weights[3]) {
  const shape *shape = &l->place.instance->mesh->shape;
  const uint32_t *vertices = shape->triangles[shape_triangle(l, triangle)];
  vectors sum = all_axes(zeros());
  for (int k = 0; k < 3; k++) sum = mul_add3(splat3(shape->uvs[vertices[k]]), weights[k], sum);
  return sum;
}

INLINE float sample_picture(const mesh *mesh, int plane, const vectors *places, lanes lane) {
  return cutout_sample(mesh->cutout, plane, lane_of(&places->x, lane), lane_of(&places->y, lane));
}

INLINE float alpha_at(const mesh *mesh, const vectors *places, lanes lane) {
  return sample_picture(mesh, ALPHA_PLANE, places, lane) * lane_of(&places->z, lane);
}

// Of rays that cross a triangle with these values of its edges' planes, those that neither a
// section plane nor a cut-out lets through.
static lanes find_solid(const walk *w, const leaf *l, lanes triangle, const floats *edges,
                        lanes rays) {
  const mesh *mesh = l->place.instance->mesh;
  floats weights[3];
  find_barycentrics(l, triangle, edges, weights);
  for (int plane = 0; plane < w->scene->sections->count; plane++) {
    float heights[3];
    section_heights(w, l, triangle, plane, heights);
    rays &= not_negative(interpolate(weights, heights[0], heights[1], heights[2]));
  }
  if (!mesh->cutout) return rays;
  vectors places = picture_places(l, triangle, weights);
  FOR_EACH_LANE (ray, rays)
    if (!(alpha_at(mesh, &places, ray) >= mesh->alpha_cutoff)) rays &= ~(1U << ray);
  return rays;
}
