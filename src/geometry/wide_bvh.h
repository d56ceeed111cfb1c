// A BVH with up to 16 children to a node, laid out so that a vector unit tests them all at once
// (Wald, Benthin and Boulos, "Getting Rid of Packets", 2008). It is collapsed from a `BVH`.
#pragma once

#include "geometry/bvh.h"

enum { NODE_WIDTH = 16 };

// Children with the longest edges come first, since those are likeliest to block a ray.
typedef struct wide_node {
  float low[3][NODE_WIDTH], high[3][NODE_WIDTH];
  float longest[NODE_WIDTH];   // No triangle below the child is larger along any axis.
  float bend[NODE_WIDTH];      // Nor does any bend more, as geometry/bulge.h measures it.
  uint32_t links[NODE_WIDTH];  // A later node, or a leaf's first item.
  uint8_t counts[NODE_WIDTH];  // A leaf's items; 0 for a node.
  uint32_t used;               // The children.
} wide_node;

typedef ARRAY(wide_node) wide_nodes;

// Replaces the nodes. Their leaves are the BVH's, each of which must hold at most 255 items.
// Inner bounds are left to gn_wide_refit, and the leaves' `longest` and `bend` to the caller.
bool gn_wide_collapse(host *host, const bvh *bvh, wide_nodes *out);

void gn_wide_set_bounds(wide_node *node, uint32_t child, const compact_box *bounds);

// Sorts a node's children.
void gn_wide_sort(wide_node *node);

// Gives the first `count` nodes' inner children their bounds, from the bottom up, and sorts them.
void gn_wide_refit(wide_node *nodes, size_t count);

// Of all of a sorted node's children.
static inline float wide_longest(const wide_node *node) { return node->longest[0]; }

static inline float wide_most_bend(const wide_node *node) {
  float most = 0;
  for (uint32_t i = 0; i < node->used; i++) most = node->bend[i] > most ? node->bend[i] : most;
  return most;
}
