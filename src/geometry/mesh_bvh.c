#include "geometry/mesh_bvh.h"

#include <float.h>
#include <string.h>

#include "base/workers.h"

enum { CLUSTERS_PER_STEP = 16 };

_Static_assert(CLUSTER_TRIANGLES <= NODE_WIDTH * NODE_WIDTH / 2,
               "A cluster fits one node when its leaves are half full");

typedef struct building {
  const shape *shape;
  const bulge *bulges;
  mesh_bvh *bvh;
  bool splits;
} building;

// Joins neighbours that fit one leaf, until `spare` leaves have been saved.
static void take_leaves(const bvh *bvh, uint32_t first, int spare, wide_node *node) {
  node->used = 0;
  for (size_t i = 0; i < bvh->count; i++) {
    if (!bvh_is_leaf(bvh, i)) continue;
    const bvh_node *leaf = &bvh->items[i];
    if (spare > 0 && node->used && node->counts[node->used - 1] + leaf->count <= NODE_WIDTH) {
      node->counts[node->used - 1] += (uint8_t)leaf->count;
      spare--;
    } else {
      node->links[node->used] = first + leaf->first;
      node->counts[node->used++] = (uint8_t)leaf->count;
    }
  }
}

// The node starts with the whole cluster as its one child.
static void split_cluster(const shape *shape, uint32_t *triangles, wide_node *node) {
  uint32_t first = node->links[0], count = node->counts[0], order[2 * CLUSTER_TRIANGLES];
  compact_box boxes[CLUSTER_TRIANGLES];
  for (uint32_t i = 0; i < count; i++) {
    boxes[i] = compact_box_empty();
    shape_grow_by_triangle(shape, first + i, &boxes[i]);
  }
  bvh_node room[2 * CLUSTER_TRIANGLES];
  bvh bvh = {room, 0, COUNT_OF(room)};
  gn_bvh_build(NULL, boxes, count, NODE_WIDTH, order, &bvh);
  int leaves = 0;
  for (size_t i = 0; i < bvh.count; i++) leaves += bvh_is_leaf(&bvh, i);
  take_leaves(&bvh, first, leaves - NODE_WIDTH, node);
  for (uint32_t i = 0; i < count; i++) triangles[first + i] = first + order[i];
}

// So that no ray is lost to rounding between two boxes that touch.
static void pad(compact_box *b) {
  for (int axis = 0; axis < 3; axis++) {
    float by = FLT_EPSILON * fabsf(b->low[axis]) + FLT_EPSILON * fabsf(b->high[axis]);
    b->low[axis] -= by;
    b->high[axis] += by;
  }
}

static void fill_leaf(const building *b, wide_node *node, uint32_t child) {
  const shape *shape = b->shape;
  const mesh_bvh *bvh = b->bvh;
  size_t first = node->links[child], count = node->counts[child];
  float *rows = bvh->corners + 9 * first, longest = 0, bend = 0;
  compact_box bounds = compact_box_empty();
  for (size_t i = 0; i < count; i++) {
    const uint32_t *vertices = shape->triangles[bvh->triangles[first + i]];
    const float *corners[3] = {shape->positions[vertices[0]], shape->positions[vertices[1]],
                               shape->positions[vertices[2]]};
    bend = (float)greater(bend, gn_bend_of(b->bulges[bvh->triangles[first + i]], corners));
    compact_box own = compact_box_empty();
    shape_grow_by_triangle(shape, bvh->triangles[first + i], &own);
    compact_box_grow(&bounds, own.low, own.high);
    for (size_t axis = 0; axis < 3; axis++) {
      float size = own.high[axis] - own.low[axis];
      longest = size > longest ? size : longest;
      for (size_t k = 0; k < 3; k++) rows[(3 * k + axis) * count + i] = corners[k][axis];
    }
  }
  pad(&bounds);
  gn_wide_set_bounds(node, child, &bounds);
  node->longest[child] = longest;
  node->bend[child] = bend;
}

static void fill_clusters(void *data, uint32_t step) {
  const building *b = data;
  mesh_bvh *bvh = b->bvh;
  wide_node *clusters = bvh->nodes.items + bvh->upper_count;
  size_t end = chunk_end(bvh->nodes.count - bvh->upper_count, CLUSTERS_PER_STEP, step);
  for (wide_node *node = clusters + (size_t)step * CLUSTERS_PER_STEP; node < clusters + end;
       node++) {
    if (b->splits) split_cluster(b->shape, bvh->triangles, node);
    for (uint32_t child = 0; child < node->used; child++) fill_leaf(b, node, child);
    gn_wide_sort(node);
  }
}

static void fill(const host *host, building b) {
  size_t clusters = b.bvh->nodes.count - b.bvh->upper_count;
  gn_parallel_for(host, count_chunks(clusters, CLUSTERS_PER_STEP), fill_clusters, &b);
  gn_wide_refit(b.bvh->nodes.items, b.bvh->upper_count);
}

// Copies the upper nodes, and puts a node in the place of each of their leaves. A lone cluster is
// the root.
static bool add_cluster_nodes(host *host, const wide_nodes *upper, mesh_bvh *bvh) {
  size_t clusters = 0;
  FOR_EACH (const wide_node, node, *upper)
    for (uint32_t i = 0; i < node->used; i++) clusters += node->counts[i] > 0;
  bvh->upper_count = clusters > 1 ? upper->count : 0;
  if (!RESERVE(host, bvh->nodes, bvh->upper_count + clusters)) return false;
  wide_node *nodes = bvh->nodes.items;
  memcpy(nodes, upper->items, upper->count * sizeof *nodes);
  bvh->nodes.count = upper->count;
  for (wide_node *node = nodes; node < nodes + bvh->upper_count; node++) {
    for (uint32_t i = 0; i < node->used; i++) {
      if (!node->counts[i]) continue;
      nodes[bvh->nodes.count] = (wide_node){.links = {node->links[i]}, {node->counts[i]}, 1};
      node->links[i] = (uint32_t)bvh->nodes.count++;
      node->counts[i] = 0;
    }
  }
  return true;
}

bool gn_mesh_bvh_build(host *host, const shape *shape, const bulge *bulges, mesh_bvh *out) {
  size_t count = shape->triangle_count;
  wide_nodes upper = {0};
  out->triangles = NEW(host, uint32_t, count);
  out->corners = out->triangles ? NEW(host, float, 9 * count + NODE_WIDTH) : NULL;
  bool has_room = out->corners && gn_wide_collapse(host, &shape->clusters, &upper) &&
                  add_cluster_nodes(host, &upper, out);
  gn_free(host, upper.items);
  if (has_room)
    fill(host, (building){shape, bulges, out, true});
  else
    gn_mesh_bvh_destroy(host, out);
  return has_room;
}

void gn_mesh_bvh_refit(const host *host, const shape *shape, const bulge *bulges, mesh_bvh *bvh) {
  fill(host, (building){shape, bulges, bvh, false});
}

void gn_mesh_bvh_destroy(host *host, mesh_bvh *bvh) {
  gn_free(host, bvh->nodes.items);
  gn_free(host, bvh->triangles);
  gn_free(host, bvh->corners);
  *bvh = (mesh_bvh){0};
}
