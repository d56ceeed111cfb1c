// A bounding volume hierarchy over boxes, built by the binned surface area heuristic.
#pragma once

#include "base/memory.h"
#include "geometry/bounds.h"

// Nodes are stored depth first, so a walk needs no stack: go to the next node to descend, and to
// `skip` to pass a node by. Every node owns one run of the sorted items. An inner node has two
// children or more, each at the `skip` of the one before.
typedef struct tree_node {
  compact_box bounds;
  uint32_t first, count;
  uint32_t skip;
} tree_node;

typedef ARRAY(tree_node) tree;

static inline bool tree_is_leaf(const tree *tree, size_t node) {
  return tree->items[node].skip == node + 1;
}

// Fills `order` with the boxes' numbers as the tree sorts them. Within a leaf they keep their
// given order, and with it the vertex cache order of a mesh. `count` is at least 1, and `order` has
// room for twice as many, the second half being scratch.
bool gn_tree_build(host *host, const compact_box *boxes, uint32_t count, uint32_t leaf_size,
                   uint32_t *order, tree *out);

// Recomputes the inner nodes' bounds from the leaves'.
void gn_tree_refit(tree *tree);
