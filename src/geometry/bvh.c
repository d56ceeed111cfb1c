#include "geometry/bvh.h"

#include <string.h>

#include "base/workers.h"

enum {
  BINS = 16,
  MAX_HEURISTIC_DEPTH = 48  // Below it nodes are halved, so no input makes the recursion deep.
};

// A split is chosen as well from a sample of a node as from all of it. The step is odd, since
// meshes alternate between two kinds of triangle.
enum { MIN_SAMPLES = 32, MAX_SAMPLES = 256, SPARSE_STEP = 5 };

// From this many boxes, the top levels are divided one by one, and then each branch by one thread.
enum { LEAST_FOR_THREADS = 1 << 14, TOP_LEVELS = 8 };

// Testing a box spares its two children's tests only when it is missed. One with more than this
// share of the area of the box above it is missed too seldom, and its children take its place.
static const float MOST_AREA_SHARE = 0.6F;

typedef struct builder {
  host *host;
  const compact_box *boxes;
  uint32_t *order, *spare;
  uint32_t leaf_size;
  bvh *out;
} builder;

typedef struct run {
  uint32_t first, count;
  uint32_t slot;  // In `spare`, where its first half's count is left once all below it is sorted.
  int depth;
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

static const bin EMPTY_BIN = {{{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}}};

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

static uint32_t sample_step(run run) {
  uint32_t step = run.count / MAX_SAMPLES, sparse = run.count / MIN_SAMPLES;
  sparse = sparse < SPARSE_STEP ? sparse : SPARSE_STEP;
  return (step > sparse ? step : sparse) | 1;
}

static compact_box bound_centers(const builder *b, run run) {
  compact_box centers = compact_box_empty();
  for (uint32_t i = 0, step = sample_step(run); i < run.count; i += step) {
    const compact_box *item = &b->boxes[b->order[run.first + i]];
    float center[3] = {center_on(item, 0), center_on(item, 1), center_on(item, 2)};
    compact_box_grow(&centers, center, center);
  }
  return centers;
}

static void fill_bins(const builder *b, run run, const float low[3], const float per_unit[3],
                      bin bins[3][BINS]) {
  for (int i = 0; i < 3 * BINS; i++) bins[i / BINS][i % BINS] = EMPTY_BIN;
  for (uint32_t i = 0, step = sample_step(run); i < run.count; i += step) {
    const compact_box *item = &b->boxes[b->order[run.first + i]];
    bin one = {*item, 1};
    for (int axis = 0; axis < 3; axis++) {
      float place = (center_on(item, axis) - low[axis]) * per_unit[axis];
      bin_merge(&bins[axis][place < BINS - 1 ? (int)place : BINS - 1], &one);
    }
  }
}

// The position is in bins.
static split best_split_on(const bin bins[BINS], int axis) {
  split best = {axis, 0, INFINITY};
  float cost_above[BINS];
  bin above = EMPTY_BIN, below = EMPTY_BIN;
  for (int i = BINS - 1; i > 0; i--) {
    bin_merge(&above, &bins[i]);
    cost_above[i] = bin_cost(&above);
  }
  for (int i = 1; i < BINS; i++) {
    bin_merge(&below, &bins[i - 1]);
    float cost = bin_cost(&below) + cost_above[i];
    if (cost < best.cost) best = (split){axis, (float)i, cost};
  }
  return best;
}

// Moves the items below the split to the front, keeping their order, and counts them.
static uint32_t partition(const builder *b, run run, split split) {
  uint32_t *items = b->order + run.first, *spare = b->spare + run.first, below = 0, above = 0;
  for (uint32_t i = 0; i < run.count; i++) {
    uint32_t item = items[i];
    bool is_below = center_on(&b->boxes[item], split.axis) < split.position;
    items[below] = spare[above] = item;
    below += is_below;
    above += !is_below;
  }
  memcpy(items + below, spare, above * sizeof *items);
  return below;
}

static uint32_t divide_by_area(const builder *b, run run) {
  compact_box centers = bound_centers(b, run);
  float per_unit[3];
  for (int axis = 0; axis < 3; axis++) {
    per_unit[axis] = BINS / (centers.high[axis] - centers.low[axis]);
    if (!isfinite(per_unit[axis])) per_unit[axis] = 0;
  }
  bin bins[3][BINS];
  fill_bins(b, run, centers.low, per_unit, bins);
  split best = {.cost = INFINITY};
  for (int axis = 0; axis < 3; axis++) {
    split candidate = best_split_on(bins[axis], axis);
    if (candidate.cost < best.cost) best = candidate;
  }
  if (!isfinite(best.cost)) return 0;
  best.position = centers.low[best.axis] + best.position / per_unit[best.axis];
  return partition(b, run, best);
}

// Returns the count of the first half.
static uint32_t divide(const builder *b, run run) {
  uint32_t left = run.depth < MAX_HEURISTIC_DEPTH ? divide_by_area(b, run) : 0;
  return left == 0 || left == run.count ? run.count / 2 : left;
}

// The halves' slots are on either side of the cut, which no other node shares (Karras, "Maximizing
// Parallelism in the Construction of BVHs, Octrees, and k-d BVHs", 2012).
static run half_of(run whole, uint32_t left, bool is_second) {
  uint32_t cut = whole.first + left;
  return is_second ? (run){cut, whole.count - left, cut, whole.depth + 1}
                   : (run){whole.first, left, cut - 1, whole.depth + 1};
}

static void sort_run(const builder *b, run run) {
  if (run.count <= b->leaf_size) return;
  uint32_t left = divide(b, run);
  sort_run(b, half_of(run, left, false));
  sort_run(b, half_of(run, left, true));
  b->spare[run.slot] = left;
}

// The top levels as a heap, from 1. A run that is not there has a count of 0.
typedef struct top_levels {
  const builder *builder;
  run runs[2 << TOP_LEVELS];
  size_t level_start;
} top_levels;

static void sort_top_run(void *data, uint32_t index) {
  top_levels *top = data;
  size_t at = top->level_start + index;
  run run = top->runs[at];
  if (run.depth == TOP_LEVELS) sort_run(top->builder, run);
  if (run.depth == TOP_LEVELS || run.count <= top->builder->leaf_size) return;
  uint32_t left = divide(top->builder, run);
  top->runs[2 * at] = half_of(run, left, false);
  top->runs[2 * at + 1] = half_of(run, left, true);
}

static void sort_in_parallel(const builder *b, run whole) {
  top_levels top = {b, {[1] = whole}};
  for (top.level_start = 1; top.level_start <= 1 << TOP_LEVELS; top.level_start *= 2)
    gn_parallel_for(b->host, (uint32_t)top.level_start, sort_top_run, &top);
  for (size_t at = 1; at < 1 << TOP_LEVELS; at++)
    if (top.runs[2 * at].count) b->spare[top.runs[at].slot] = top.runs[2 * at].count;
}

static bool add_node(const builder *b, run run) {
  size_t index = b->out->count;
  bvh_node node = {compact_box_empty(), run.first, run.count, 0};
  for (uint32_t i = 0; run.count <= b->leaf_size && i < run.count; i++) {
    const compact_box *item = &b->boxes[b->order[run.first + i]];
    compact_box_grow(&node.bounds, item->low, item->high);
  }
  if (!APPEND(b->host, *b->out, node) ||
      (run.count > b->leaf_size && !(add_node(b, half_of(run, b->spare[run.slot], false)) &&
                                     add_node(b, half_of(run, b->spare[run.slot], true)))))
    return false;
  b->out->items[index].skip = (uint32_t)b->out->count;
  return true;
}

// Moves the nodes under `from` down to `to`, less those that are not worth testing. Returns their
// end.
static uint32_t prune(bvh *bvh, uint32_t from, uint32_t to, float area_above) {
  bvh_node node = bvh->items[from];
  float area = compact_box_half_area(&node.bounds);
  bool is_kept = bvh_is_leaf(bvh, from) || !(area > MOST_AREA_SHARE * area_above);
  uint32_t end = to + is_kept;
  for (uint32_t child = from + 1, next = 0; child < node.skip; child = next) {
    next = bvh->items[child].skip;
    end = prune(bvh, child, end, is_kept ? area : area_above);
  }
  node.skip = end;
  if (is_kept) bvh->items[to] = node;
  return end;
}

bool gn_bvh_build(host *host, const compact_box *boxes, uint32_t count, uint32_t leaf_size,
                  uint32_t *order, bvh *out) {
  builder b = {host, boxes, order, order + count, leaf_size, out};
  for (uint32_t i = 0; i < count; i++) order[i] = i;
  out->count = 0;
  (count < LEAST_FOR_THREADS ? sort_run : sort_in_parallel)(&b, (run){0, count});
  if (!add_node(&b, (run){0, count})) return false;
  gn_bvh_refit(out);
  out->count = prune(out, 0, 0, INFINITY);
  return true;
}

void gn_bvh_refit(bvh *bvh) {
  for (size_t i = bvh->count; i-- > 0;) {
    if (bvh_is_leaf(bvh, i)) continue;
    bvh_node *node = &bvh->items[i];
    node->bounds = node[1].bounds;
    for (uint32_t k = node[1].skip; k < node->skip; k = bvh->items[k].skip)
      compact_box_grow(&node->bounds, bvh->items[k].bounds.low, bvh->items[k].bounds.high);
  }
}
