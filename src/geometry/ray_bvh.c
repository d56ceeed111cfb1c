#include "geometry/ray_bvh.h"

enum { LEAF_TRIANGLES = 4, GRID_STEPS = 65535 };

// Boxes grow by a step of the grid each way, which covers the rounding of rays.
enum { GRID_MARGIN = 2 };

// A flat shape's grid is this share of its size thick.
static const double MIN_THICKNESS = 1e-2;

bool gn_ray_bvh_build(host *host, const shape *shape, ray_bvh *out) {
  uint32_t count = shape->triangle_count;
  compact_box *boxes = NEW(host, compact_box, count);
  out->order = boxes ? NEW(host, uint32_t, 2 * (size_t)count) : NULL;
  for (uint32_t t = 0; out->order && t < count; t++) {
    boxes[t] = compact_box_empty();
    shape_grow_by_triangle(shape, t, &boxes[t]);
  }
  bool built =
      out->order && gn_bvh_build(host, boxes, count, LEAF_TRIANGLES, out->order, &out->nodes);
  gn_free(host, boxes);
  if (!built) gn_ray_bvh_destroy(host, out);
  return built;
}

void gn_ray_bvh_destroy(host *host, ray_bvh *bvh) {
  gn_free(host, bvh->nodes.items);
  gn_free(host, bvh->order);
  *bvh = (ray_bvh){0};
}

static uint32_t texels_per_triangle(const shape *shape) { return shape->uvs ? 4 : 3; }

size_t gn_ray_bvh_texels(const shape *shape, const ray_bvh *bvh) {
  return bvh->nodes.count + (size_t)shape->triangle_count * texels_per_triangle(shape);
}

static mat4 fit_grid(box bounds) {
  double least = MIN_THICKNESS * vec3_length(box_size(bounds));
  if (!(least > 0)) least = 1;
  vec3 size = vec3_max(box_size(bounds), (vec3){least, least, least});
  double steps = GRID_STEPS - 2 * GRID_MARGIN;
  vec3 scale = {steps / size.x, steps / size.y, steps / size.z};
  return mat4_scale_offset(
      scale, (vec3){GRID_MARGIN - bounds.low.x * scale.x, GRID_MARGIN - bounds.low.y * scale.y,
                    GRID_MARGIN - bounds.low.z * scale.z});
}

static vec3 on_grid(const ray_bvh *bvh, const float position[3]) {
  return vec4_xyz(mat4_apply_point(&bvh->grid_from_mesh, vec3_from_floats(position)));
}

static uint32_t pack_span(double low, double high) {
  return (uint32_t)(low - 1) | (uint32_t)(high + 1.999) << 16;
}

static texel pack_vector(vec3 v, float spare) {
  return (texel){
      {{.number = (float)v.x}, {.number = (float)v.y}, {.number = (float)v.z}, {.number = spare}}};
}

static texel *pack_triangle(const shape *shape, const ray_bvh *bvh, uint32_t triangle, texel *out) {
  const uint32_t *v = shape->triangles[triangle];
  for (int k = 0; k < 3; k++)
    *out++ =
        pack_vector(on_grid(bvh, shape->positions[v[k]]), shape->uvs ? shape->uvs[v[k]][0] : 0);
  if (!shape->uvs) return out;
  *out = (texel){0};
  for (int k = 0; k < 3; k++) {
    out->at[k].number = shape->uvs[v[k]][1];
    out->at[3].bits |= (uint32_t)lroundf(255 * shape->uvs[v[k]][2]) << 8 * k;
  }
  return out + 1;
}

void gn_ray_bvh_pack(const shape *shape, ray_bvh *bvh, uint32_t first, texel *out) {
  gn_shape_refit_bvh(shape, bvh->order, &bvh->nodes);
  bvh->grid_from_mesh = fit_grid(shape_bounds(shape));
  for (size_t i = 0; i < bvh->nodes.count; i++) {
    const bvh_node *node = &bvh->nodes.items[i];
    bool is_leaf = bvh_is_leaf(&bvh->nodes, i);
    uint32_t after = first + node->skip + (node->first + node->count) * texels_per_triangle(shape);
    vec3 low = on_grid(bvh, node->bounds.low), high = on_grid(bvh, node->bounds.high);
    *out++ = (texel){{{pack_span(low.x, high.x)},
                      {pack_span(low.y, high.y)},
                      {pack_span(low.z, high.z)},
                      {after | (is_leaf ? LEAF_BIT : 0)}}};
    for (uint32_t k = 0; is_leaf && k < node->count; k++)
      out = pack_triangle(shape, bvh, bvh->order[node->first + k], out);
  }
}
