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

// Of rays that cross a triangle with these values of its edges' planes, those that neither a
// section plane nor a cut-out lets through.
static lanes find_solid(const walk *w, const leaf *l, lanes triangle, const floats *edges,
                        lanes rays) {
  const sections *sections = w->scene->sections;
  const mesh *mesh = l->place.instance->mesh;
  floats weights[3];
  find_barycentrics(l, triangle, edges, weights);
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
