#include "geometry/wide_bvh.h"

// A run of siblings in the BVH, and all below them.
typedef struct branch {
  uint32_t first, end;
  float area;  // Negative for one leaf, which cannot be opened.
} branch;

static branch branch_of(const bvh *bvh, uint32_t first, uint32_t end) {
  if (end == first + 1) return (branch){first, end, -1};
  if (bvh->items[first].skip == end) return branch_of(bvh, first + 1, end);
  compact_box bounds = compact_box_empty();
  for (uint32_t i = first; i < end; i = bvh->items[i].skip)
    compact_box_grow(&bounds, bvh->items[i].bounds.low, bvh->items[i].bounds.high);
  float area = compact_box_half_area(&bounds);
  return (branch){first, end, area > 0 ? area : 0};
}

static uint32_t middle_sibling(const bvh *bvh, branch branch) {
  uint32_t middle = branch.first;
  for (uint32_t i = branch.first, seen = 0; i < branch.end; i = bvh->items[i].skip)
    if (seen++ % 2) middle = bvh->items[middle].skip;
  return middle;
}

// Halves the branch of the largest area until the node is full. Returns how many there are.
static uint32_t open_branches(const bvh *bvh, branch branches[NODE_WIDTH]) {
  uint32_t count = 1;
  for (; count < NODE_WIDTH; count++) {
    branch *largest = branches;
    for (branch *b = branches; b < branches + count; b++)
      if (b->area > largest->area) largest = b;
    if (largest->area < 0) break;
    uint32_t middle = middle_sibling(bvh, *largest);
    branches[count] = branch_of(bvh, middle, largest->end);
    *largest = branch_of(bvh, largest->first, middle);
  }
  return count;
}

static bool add_node(host *host, const bvh *bvh, branch whole, wide_nodes *out) {
  branch branches[NODE_WIDTH] = {whole};
  wide_node node = {.used = open_branches(bvh, branches)};
  size_t index = out->count;
  if (!APPEND(host, *out, node)) return false;
  for (uint32_t i = 0; i < node.used; i++) {
    const bvh_node *leaf = &bvh->items[branches[i].first];
    bool is_leaf = branches[i].area < 0;
    node.links[i] = is_leaf ? leaf->first : (uint32_t)out->count;
    node.counts[i] = is_leaf ? (uint8_t)leaf->count : 0;
    gn_wide_set_bounds(&node, i, &leaf->bounds);
    if (!is_leaf && !add_node(host, bvh, branches[i], out)) return false;
  }
  out->items[index] = node;
  return true;
}

bool gn_wide_collapse(host *host, const bvh *bvh, wide_nodes *out) {
  out->count = 0;
  return !bvh->count || add_node(host, bvh, branch_of(bvh, 0, (uint32_t)bvh->count), out);
}

void gn_wide_set_bounds(wide_node *node, uint32_t child, const compact_box *bounds) {
  for (int axis = 0; axis < 3; axis++) {
    node->low[axis][child] = bounds->low[axis];
    node->high[axis][child] = bounds->high[axis];
  }
}

static compact_box bounds_of_child(const wide_node *node, uint32_t i) {
  return (compact_box){{node->low[0][i], node->low[1][i], node->low[2][i]},
                       {node->high[0][i], node->high[1][i], node->high[2][i]}};
}

void gn_wide_sort(wide_node *node) {
  const wide_node old = *node;
  for (uint32_t from = 0; from < old.used; from++) {
    uint32_t to = 0;
    for (uint32_t i = 0; i < old.used; i++)
      to += i < from ? old.longest[i] >= old.longest[from] : old.longest[i] > old.longest[from];
    compact_box bounds = bounds_of_child(&old, from);
    gn_wide_set_bounds(node, to, &bounds);
    node->longest[to] = old.longest[from];
    node->bend[to] = old.bend[from];
    node->links[to] = old.links[from];
    node->counts[to] = old.counts[from];
  }
}

static void fit_child(wide_node *node, uint32_t child, const wide_node *below) {
  compact_box bounds = compact_box_empty();
  for (uint32_t i = 0; i < below->used; i++) {
    compact_box part = bounds_of_child(below, i);
    compact_box_grow(&bounds, part.low, part.high);
  }
  gn_wide_set_bounds(node, child, &bounds);
  node->longest[child] = wide_longest(below);
  node->bend[child] = wide_most_bend(below);
}

void gn_wide_refit(wide_node *nodes, size_t count) {
  while (count--) {
    wide_node *node = &nodes[count];
    for (uint32_t i = 0; i < node->used; i++)
      if (!node->counts[i]) fit_child(node, i, &nodes[node->links[i]]);
    gn_wide_sort(node);
  }
}
