#include "geometry/tree.h"

#include <string.h>

enum {
  BINS = 16,
  MAX_SAMPLES = 256,        // A split is chosen as well from a sample as from all of a large node.
  MAX_HEURISTIC_DEPTH = 48  // Below it nodes are halved, so no input makes the recursion deep.
};

// Testing a box spares its two children's tests only when it is missed. One with more than this
// share of the area of the box above it is missed too seldom, and its children take its place.
static const float MOST_AREA_SHARE = 0.6F;

typedef struct builder {
  host *host;
  const compact_box *boxes;
  uint32_t *order, *spare;
  uint32_t leaf_size;
  tree *out;
} builder;

typedef struct run {
  uint32_t first, count;
} run;

typedef struct split {
  int axis;
  float position;
  float cost;
} split;

typedef struct bin {
  compact_box bounds;
  uint32_t count;
} bin;

static float center_on(const compact_box *b, int axis) {
  return 0.5F * b->low[axis] + 0.5F * b->high[axis];
}

static float bin_cost(const bin *bin) {
  return bin->count ? compact_box_half_area(&bin->bounds) * (float)bin->count : INFINITY;
}

static void bin_merge(bin *into, const bin *from) {
  compact_box_grow(&into->bounds, from->bounds.low, from->bounds.high);
  into->count += from->count;
}

static uint32_t sample_step(run run) { return run.count / MAX_SAMPLES + 1; }

static compact_box bound_centers(const builder *b, run run) {
  compact_box centers = compact_box_empty();
  for (uint32_t i = 0, step = sample_step(run); i < run.count; i += step) {
    const compact_box *item = &b->boxes[b->order[run.first + i]];
    float center[3] = {center_on(item, 0), center_on(item, 1), center_on(item, 2)};
    compact_box_grow(&centers, center, center);
  }
  return centers;
}

static split best_split_on(const builder *b, run run, int axis, float low, float high) {
  split best = {axis, low, INFINITY};
  float per_unit = BINS / (high - low);
  if (!isfinite(per_unit)) return best;

  bin bins[BINS];
  for (int i = 0; i < BINS; i++) bins[i] = (bin){compact_box_empty(), 0};
  for (uint32_t i = 0, step = sample_step(run); i < run.count; i += step) {
    const compact_box *item = &b->boxes[b->order[run.first + i]];
    int index = (int)lesser((center_on(item, axis) - low) * per_unit, BINS - 1);
    bin_merge(&bins[index], &(bin){*item, 1});
  }

  float cost_above[BINS];
  bin above = {compact_box_empty(), 0}, below = above;
  for (int i = BINS - 1; i > 0; i--) {
    bin_merge(&above, &bins[i]);
    cost_above[i] = bin_cost(&above);
  }
  for (int i = 1; i < BINS; i++) {
    bin_merge(&below, &bins[i - 1]);
    float cost = bin_cost(&below) + cost_above[i];
    if (cost < best.cost) best = (split){axis, low + (float)i / per_unit, cost};
  }
  return best;
}

// Moves the items below the split to the front, keeping their order, and counts them.
static uint32_t partition(const builder *b, run run, split split) {
  uint32_t *items = b->order + run.first, below = 0, above = 0;
  for (uint32_t i = 0; i < run.count; i++) {
    uint32_t item = items[i];
    bool is_below = center_on(&b->boxes[item], split.axis) < split.position;
    items[below] = b->spare[above] = item;
    below += is_below;
    above += !is_below;
  }
  memcpy(items + below, b->spare, above * sizeof *items);
  return below;
}

static uint32_t divide(const builder *b, run run) {
  compact_box centers = bound_centers(b, run);
  split best = {.cost = INFINITY};
  for (int axis = 0; axis < 3; axis++) {
    split candidate = best_split_on(b, run, axis, centers.low[axis], centers.high[axis]);
    if (candidate.cost < best.cost) best = candidate;
  }
  return isfinite(best.cost) ? partition(b, run, best) : 0;
}

static bool add_node(const builder *b, run run, int depth) {
  size_t index = b->out->count;
  tree_node node = {compact_box_empty(), run.first, run.count, 0};
  if (!APPEND(b->host, *b->out, node)) return false;

  if (run.count > b->leaf_size) {
    uint32_t left = depth < MAX_HEURISTIC_DEPTH ? divide(b, run) : 0;
    if (left == 0 || left == run.count) left = run.count / 2;
    if (!add_node(b, (struct run){run.first, left}, depth + 1) ||
        !add_node(b, (struct run){run.first + left, run.count - left}, depth + 1))
      return false;
  } else {
    for (uint32_t i = 0; i < run.count; i++) {
      const compact_box *item = &b->boxes[b->order[run.first + i]];
      compact_box_grow(&b->out->items[index].bounds, item->low, item->high);
    }
  }
  b->out->items[index].skip = (uint32_t)b->out->count;
  return true;
}

// Moves the nodes under `from` down to `to`, less those that are not worth testing. Returns their
// end.
static uint32_t prune(tree *tree, uint32_t from, uint32_t to, float area_above) {
  tree_node node = tree->items[from];
  float area = compact_box_half_area(&node.bounds);
  bool is_kept = tree_is_leaf(tree, from) || !(area > MOST_AREA_SHARE * area_above);
  uint32_t end = to + is_kept;
  for (uint32_t child = from + 1, next = 0; child < node.skip; child = next) {
    next = tree->items[child].skip;
    end = prune(tree, child, end, is_kept ? area : area_above);
  }
  node.skip = end;
  if (is_kept) tree->items[to] = node;
  return end;
}

bool gn_tree_build(host *host, const compact_box *boxes, uint32_t count, uint32_t leaf_size,
                   uint32_t *order, tree *out) {
  builder b = {host, boxes, order, order + count, leaf_size, out};
  for (uint32_t i = 0; i < count; i++) order[i] = i;
  out->count = 0;
  if (!add_node(&b, (run){0, count}, 0)) return false;
  gn_tree_refit(out);
  out->count = prune(out, 0, 0, INFINITY);
  return true;
}

void gn_tree_refit(tree *tree) {
  for (size_t i = tree->count; i-- > 0;) {
    if (tree_is_leaf(tree, i)) continue;
    tree_node *node = &tree->items[i];
    node->bounds = node[1].bounds;
    for (uint32_t k = node[1].skip; k < node->skip; k = tree->items[k].skip)
      compact_box_grow(&node->bounds, tree->items[k].bounds.low, tree->items[k].bounds.high);
  }
}
