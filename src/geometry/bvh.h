// A bounding volume hierarchy over boxes, built by the binned surface area heuristic.
#pragma once

#include "base/memory.h"
#include "geometry/bounds.h"

// Nodes are stored depth first, so a walk needs no stack: go to the next node to descend, and to
// `skip` to pass a node by. Every node owns one run of the sorted items. An inner node has two
// children or more, each at the `skip` of the one before.
typedef struct bvh_node {
  compact_box bounds;
  uint32_t first, count;
  uint32_t skip;
} bvh_node;

typedef ARRAY(bvh_node) bvh;

static inline bool bvh_is_leaf(const bvh *bvh, size_t node) {
  return bvh->items[node].skip == node + 1;
}

// Fills `order` with the boxes' numbers as the BVH sorts them. Within a leaf they keep their
// given order, and with it the vertex cache order of a mesh. `count` is at least 1, and `order` has
// room for twice as many, the second half being scratch.
bool gn_bvh_build(host *host, const compact_box *boxes, uint32_t count, uint32_t leaf_size,
                  uint32_t *order, bvh *out);

// Recomputes the inner nodes' bounds from the leaves'.
void gn_bvh_refit(bvh *bvh);
