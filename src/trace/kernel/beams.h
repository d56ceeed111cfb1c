// A packet of rays that share an apex: a light or the camera. It is traced as beams, each the box
// round some of a block's points, swept along their rays. That is interval arithmetic for packets
// (Boulos, Wald and Shirley, "Geometric and Arithmetic Culling Methods for Entire Ray Packets",
// 2006).
#pragma once

#include "trace/kernel/lanes.h"

// The first beams are the blocks' own, and the rest are split from those.
enum { TILE_BLOCKS = 16, MAX_BEAMS = 32 };

// A box that spans an edge in depth would meet much that its rays do not. One that is longer than
// so many pixels is halved, so many times at most.
enum { FAT_PIXELS = 24, MAX_HALVINGS = 2 };

// Up to so many beams are tested one by one. For more, their hull is tested first.
enum { FEW_BEAMS = 3 };

typedef struct beams {
  float center[3][MAX_BEAMS], extent[3][MAX_BEAMS];
  float end[MAX_BEAMS];  // In lengths of the way to the apex.
  uint16_t pixels[MAX_BEAMS];
  uint8_t block[MAX_BEAMS];
  lanes live;  // Those that still have pixels to answer.
  int count;
} beams;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FOR_EACH_VECTOR(first, set)                      \
  for (int first = 0; first < MAX_BEAMS; first += LANES) \
    if ((set) >> first & ALL_LANES)
// NOLINTEND(bugprone-macro-parentheses)

INLINE vectors load3(const float rows[3][MAX_BEAMS], int first) {
  return (vectors){load(rows[0] + first), load(rows[1] + first), load(rows[2] + first)};
}

// One block's points, each with a box about it.
typedef struct cloud {
  vectors low, high;
  lanes pixels;
  float fat;  // The length from which a beam of them is halved.
} cloud;

// What beams are made from. It must start as all zeros.
typedef struct clouds {
  cloud of[TILE_BLOCKS];
  part lows[3][TILE_BLOCKS], negated_highs[3][TILE_BLOCKS];  // For lowest_of_each.
  lanes blocks;
} clouds;

INLINE void add_cloud(clouds *all, int block, lanes pixels, vectors center, vectors extent,
                      const floats *pixel) {
  vectors low = sub3(center, extent), high = add3(center, extent);
  all->of[block] =
      (cloud){low, high, pixels, FAT_PIXELS * lane_of(pixel, (lanes)first_lane(pixels))};
  all->blocks |= 1U << block;
  if (pixels != ALL_LANES) {
    low = choose3(pixels, low, all_axes(splat(INFINITY)));
    high = choose3(pixels, high, all_axes(splat(-INFINITY)));
  }
  for (int axis = 0; axis < 3; axis++) {
    all->lows[axis][block] = fold_least(ALL_LANES, *axis_of(&low, axis));
    all->negated_highs[axis][block] = part_sub(part_splat(0), fold_most(*axis_of(&high, axis)));
  }
}

static void fit_beam(beams *b, int beam, const cloud *c) {
  for (int axis = 0; axis < 3; axis++) {
    float low = lowest(b->pixels[beam], *axis_of(&c->low, axis));
    float high = highest(b->pixels[beam], *axis_of(&c->high, axis));
    b->center[axis][beam] = 0.5F * (high + low);
    b->extent[axis][beam] = 0.5F * (high - low);
  }
}

static void halve_if_fat(beams *b, int beam, const cloud *c, int halvings) {
  int axis = b->extent[1][beam] > b->extent[0][beam];
  if (b->extent[2][beam] > b->extent[axis][beam]) axis = 2;
  if (!(2 * b->extent[axis][beam] > c->fat) || !halvings || b->count == MAX_BEAMS) return;
  lanes half = b->pixels[beam] & below(add(*axis_of(&c->low, axis), *axis_of(&c->high, axis)),
                                       splat(2 * b->center[axis][beam]));
  if (!half || half == b->pixels[beam]) return;
  int other = b->count++;
  b->pixels[beam] &= (uint16_t)~half;
  b->pixels[other] = (uint16_t)half;
  b->block[other] = b->block[beam];
  b->end[other] = b->end[beam];
  b->live |= 1U << other;
  fit_beam(b, beam, c);
  fit_beam(b, other, c);
  halve_if_fat(b, beam, c, halvings - 1);
  halve_if_fat(b, other, c, halvings - 1);
}

// Leaves no cloud. The first beams' ends must be set, and the beams must have started as all zeros.
static void make_beams(beams *b, clouds *all) {
  floats longest = zeros();
  for (int axis = 0; axis < 3; axis++) {
    floats low = lowest_of_each(all->lows[axis]);
    floats high = negate(lowest_of_each(all->negated_highs[axis]));
    store(b->center[axis], scale(add(high, low), 0.5F));
    store(b->extent[axis], scale(sub(high, low), 0.5F));
    longest = most(longest, sub(high, low));
  }
  b->live = all->blocks;
  b->count = TILE_BLOCKS;
  FOR_EACH_LANE (i, all->blocks) {
    b->pixels[i] = (uint16_t)all->of[i].pixels;
    b->block[i] = (uint8_t)i;
    if (lane_of(&longest, i) > all->of[i].fat) halve_if_fat(b, (int)i, &all->of[i], MAX_HALVINGS);
  }
  all->blocks = 0;
}

// The box round several beams' boxes.
typedef struct hull {
  float center[3], extent[3];
} hull;

static hull hull_of(const beams *b, lanes wanted) {
  hull out;
  for (int axis = 0; axis < 3; axis++) {
    floats low = splat(INFINITY), high = splat(-INFINITY);
    FOR_EACH_VECTOR (first, wanted) {
      floats center = load(b->center[axis] + first), extent = load(b->extent[axis] + first);
      low = choose(wanted >> first, least(low, sub(center, extent)), low);
      high = choose(wanted >> first, most(high, add(center, extent)), high);
    }
    float from = lowest(ALL_LANES, low), to = highest(ALL_LANES, high);
    out.center[axis] = 0.5F * (to + from);
    out.extent[axis] = 0.5F * (to - from) + FLT_EPSILON * fabsf(out.center[axis]);
  }
  return out;
}

// Of each block, those in its live beams.
INLINE void list_pixels(const beams *b, lanes out[TILE_BLOCKS]) {
  memset(out, 0, TILE_BLOCKS * sizeof *out);
  FOR_EACH_LANE (beam, b->live) out[b->block[beam]] |= b->pixels[beam];
}
