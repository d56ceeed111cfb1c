// The triangle that a pixel shows, and the smooth surface that it stands for: see geometry/bulge.h.
#pragma once

#include "trace/kernel/holes.h"

typedef struct facet {
  vectors normal;  // On the camera's side.
  floats bend;     // About the largest angle between that and the smooth normal.
  vectors smooth_normal, smooth_position;  // Only where it bends.
} facet;

// What a triangle's pixels share.
typedef struct patch {
  const leaf *leaf;  // NULL until it is needed.
  lanes triangle;
  float heights[3];    // The bulge's factors.
  float slopes[3][3];  // Each barycentric coordinate's gradient, times -1/2.
  float bend;
} patch;

static patch patch_of(const leaf *l, lanes triangle) {
  const instance *instance = l->place.instance;
  bulge bulge = instance->mesh->bulges[shape_triangle(l, triangle)];
  patch out = {l, triangle};
  if (!(bulge.edges[0] | bulge.edges[1] | bulge.edges[2])) return out;
  vec3 corners[3], normal = lane_of3(&l->cap.xyz, triangle);
  for (int k = 0; k < 3; k++) corners[k] = lane_of3(&l->corners[k], triangle);
  double per_area = 1 / vec3_dot(normal, vec3_cross(vec3_sub(corners[1], corners[0]),
                                                    vec3_sub(corners[2], corners[0])));
  double bend = 0;
  for (int k = 0; k < 3 && isfinite(per_area); k++) {
    vec3 side = vec3_sub(corners[(k + 2) % 3], corners[(k + 1) % 3]);
    vec3 slope = vec3_scale(vec3_cross(normal, side), -0.5 * per_area);
    memcpy(out.slopes[k], (float[3]){(float)slope.x, (float)slope.y, (float)slope.z},
           sizeof *out.slopes);
    double height =
        clamp(bulge_of_edge(bulge, k) * instance->determinant * per_area, 0, HUGE_FLOAT);
    out.heights[k] = (float)height;
    bend = greater(bend, height * height / vec3_dot(side, side));
  }
  out.bend = (float)lesser(sqrt(bend) / 2, HUGE_FLOAT);
  return out;
}

// `edges` are the heights of the homogeneous points over the edges' planes.
INLINE void describe_facet(const patch *p, const floats edges[3], vectors4 point, lanes pixels,
                           facet *out) {
  vectors flat = splat_lane4(&p->leaf->cap, p->triangle).xyz, smooth = flat;
  out->normal = choose3(pixels, flat, out->normal);
  out->bend = choose(pixels, splat(p->bend), out->bend);
  if (p->bend == 0) return;
  floats weights[3], height = zeros();
  find_barycentrics(p->leaf, p->triangle, edges, weights);
  for (int k = 0; k < 3; k++) {
    int i = (k + 1) % 3, j = (k + 2) % 3;
    height = mul_add(mul(weights[i], weights[j]), splat(p->heights[k]), height);
    floats rise = mul_add(weights[j], splat(p->heights[i]), scale(weights[i], p->heights[j]));
    smooth = mul_add3(splat3(p->slopes[k]), rise, smooth);
  }
  vectors position = mul3(point.xyz, divide(splat(1), point.w));
  out->smooth_normal = choose3(pixels, smooth, out->smooth_normal);
  out->smooth_position = choose3(pixels, mul_add3(flat, height, position), out->smooth_position);
}
