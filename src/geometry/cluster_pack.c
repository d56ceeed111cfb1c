#include "geometry/cluster_pack.h"

enum { BOX_TEXELS = 2 };

static size_t corner_texels(const shape *shape) { return shape->uvs ? 2 : 1; }

size_t gn_cluster_pack_texels(const shape *shape) {
  size_t clusters = count_clusters(shape), leaves = (clusters - 1) / LEAF_CLUSTERS + 1;
  return BOX_TEXELS * (2 * leaves - 1) +
         clusters * (BOX_TEXELS + corner_texels(shape) * 3 * CLUSTER_SIZE);
}

static texel texel_of(const float xyz[3], size_t w) {
  return (texel){{{.number = xyz[0]}, {.number = xyz[1]}, {.number = xyz[2]}, {(uint32_t)w}}};
}

// A short cluster is filled up with its last corner, which makes triangles of no area.
static texel *pack_cluster(const shape *shape, size_t cluster, compact_box *bounds, texel *out) {
  for (size_t i = cluster * 3 * CLUSTER_SIZE; i < (cluster + 1) * 3 * CLUSTER_SIZE; i++) {
    uint32_t vertex = i / 3 < shape->triangle_count
                          ? shape->triangles[i / 3][i % 3]
                          : shape->triangles[shape->triangle_count - 1][2];
    compact_box_grow(bounds, shape->positions[vertex], shape->positions[vertex]);
    *out++ = texel_of(shape->positions[vertex], 0);
    if (shape->uvs) *out++ = texel_of(shape->uvs[vertex], 0);
  }
  return out;
}

static texel *pack_leaf(const shape *shape, size_t first, size_t count, compact_box *bounds,
                        texel *out) {
  texel *corners = out + BOX_TEXELS * count;
  for (size_t i = first; i < first + count; i++) {
    compact_box own = compact_box_empty();
    corners = pack_cluster(shape, i, &own, corners);
    *out++ = texel_of(own.low, 0);
    *out++ = texel_of(own.high, 0);
    compact_box_grow(bounds, own.low, own.high);
  }
  return corners;
}

// The triangles are already in the order of a tree, so halving their run keeps neighbours together.
static texel *pack_node(const shape *shape, size_t first, size_t count, compact_box *parent,
                        texel *out) {
  compact_box bounds = compact_box_empty();
  size_t left = ((count - 1) / LEAF_CLUSTERS + 1) / 2 * LEAF_CLUSTERS;
  texel *end = out + BOX_TEXELS;
  if (left) {
    end = pack_node(shape, first, left, &bounds, end);
    end = pack_node(shape, first + left, count - left, &bounds, end);
  } else {
    end = pack_leaf(shape, first, count, &bounds, end);
  }
  out[0] = texel_of(bounds.low, (size_t)(end - out));
  out[1] = texel_of(bounds.high, left ? 0 : count);
  compact_box_grow(parent, bounds.low, bounds.high);
  return end;
}

void gn_cluster_pack(const shape *shape, texel *out) {
  compact_box bounds = compact_box_empty();
  pack_node(shape, 0, count_clusters(shape), &bounds, out);
}
