// A packet of rays that share an apex: a light or the camera. It is traced as beams, each the box
// round some of a block's points, swept along their rays. That is interval arithmetic for packets
// (Boulos, Wald and Shirley, "Geometric and Arithmetic Culling Methods for Entire Ray Packets",
// 2006).
#pragma once

#include "trace/kernel/lanes.h"

enum { TILE_BLOCKS = 16, MAX_BEAMS = 32 };

// A box that spans an edge in depth would meet much that its rays do not. One that is longer than
// so many pixels is halved, so many times at most.
enum { FAT_PIXELS = 16, MAX_HALVINGS = 2 };

// A transform and a slab test round by this share of the coordinates.
static const float ROUNDING = 4 * FLT_EPSILON;

typedef struct beams {
  float center[3][MAX_BEAMS], extent[3][MAX_BEAMS];
  float end[MAX_BEAMS];  // In lengths of the way to the apex.
  lanes pixels[MAX_BEAMS];
  uint8_t block[MAX_BEAMS];
  lanes live;  // Those that still have pixels to answer.
  int count, spare;
} beams;

static void clear_beams(beams *b) {
  b->live = 0;
  b->count = 0;
  b->spare = MAX_BEAMS - TILE_BLOCKS;
}

// One block's points, each with a box about it.
typedef struct cloud {
  int block;
  vectors center, extent;
  floats pixel;  // A pixel's width there.
} cloud;

static void add_beam(beams *b, const cloud *c, lanes pixels, int halvings) {
  vectors lows = sub3(c->center, c->extent), highs = add3(c->center, c->extent);
  float low[3] = {lowest(pixels, lows.x), lowest(pixels, lows.y), lowest(pixels, lows.z)};
  float high[3] = {highest(pixels, highs.x), highest(pixels, highs.y), highest(pixels, highs.z)};
  float longest = 0;
  int beam = b->count, axis = 0;
  for (int k = 0; k < 3; k++) {
    b->center[k][beam] = 0.5F * (high[k] + low[k]);
    b->extent[k][beam] = 0.5F * (high[k] - low[k]);
    axis = high[k] - low[k] > longest ? k : axis;
    longest = high[k] - low[k] > longest ? high[k] - low[k] : longest;
  }
  if (longest > FAT_PIXELS * lane_of(&c->pixel, (lanes)first_lane(pixels)) && halvings &&
      b->spare) {
    const floats *along[3] = {&c->center.x, &c->center.y, &c->center.z};
    lanes half = pixels & below(*along[axis], splat(b->center[axis][beam]));
    if (half && half != pixels) {
      b->spare--;
      add_beam(b, c, half, halvings - 1);
      add_beam(b, c, pixels & ~half, halvings - 1);
      return;
    }
  }
  b->pixels[beam] = pixels;
  b->block[beam] = (uint8_t)c->block;
  b->live |= 1U << b->count++;
}

// The beams in a BVH's space. On each axis a beam is between two moving planes.
typedef struct slabs {
  float low[3][MAX_BEAMS], high[3][MAX_BEAMS];
  float per_low[3][MAX_BEAMS], per_high[3][MAX_BEAMS];  // One over their speeds.
} slabs;

// If the two planes move opposite ways or stand still, the slab is held as wide as it ever gets.
INLINE void set_slabs(slabs *s, int axis, int first, floats center, floats extent, float apex,
                      float apex_w, floats end) {
  floats low = sub(center, extent), high = add(center, extent), tiny = splat(TINY_FLOAT);
  floats low_speed = mul_add(low, splat(-apex_w), splat(apex));
  floats high_speed = mul_add(high, splat(-apex_w), splat(apex));
  lanes held = at_most(least(low_speed, high_speed), tiny) &
               at_most(negate(tiny), most(low_speed, high_speed));
  floats per_low = divide(splat(1), choose(held, tiny, low_speed));
  end = choose(held, end, zeros());
  store(s->low[axis] + first, least(low, mul_add(low_speed, end, low)));
  store(s->high[axis] + first, most(high, mul_add(high_speed, end, high)));
  store(s->per_low[axis] + first, per_low);
  store(s->per_high[axis] + first,
        apex_w == 0 ? per_low : divide(splat(1), choose(held, tiny, high_speed)));
}

// The BVH's space is rows * (p - offset). Rays go along apex.xyz - p * apex.w.
static void make_slabs(const beams *b, lanes wanted, const float apex[4], const float rows[3][3],
                       const float offset[3], slabs *out) {
  for (int first = 0; first < MAX_BEAMS; first += LANES) {
    if (!(wanted >> first & ALL_LANES)) continue;
    vectors center = {load(b->center[0] + first), load(b->center[1] + first),
                      load(b->center[2] + first)};
    vectors extent = {load(b->extent[0] + first), load(b->extent[1] + first),
                      load(b->extent[2] + first)};
    center = sub3(center, splat3(offset));
    extent = mul_add3(all_axes(largest_axis(center)), splat(ROUNDING), extent);
    for (int axis = 0; axis < 3; axis++) {
      float to_apex = 0;
      for (int k = 0; k < 3; k++) to_apex += rows[axis][k] * (apex[k] - offset[k] * apex[3]);
      vectors row = splat3(rows[axis]);
      set_slabs(out, axis, first, dot(row, center), dot(magnitude3(row), extent), to_apex, apex[3],
                load(b->end + first));
    }
  }
}

// When one beam enters each child of a node, and when it leaves.
INLINE void cross_children(const slabs *s, lanes beam, const wide_node *node, floats *enter,
                           floats *leave) {
  for (int axis = 0; axis < 3; axis++) {
    floats a =
        scale(sub(load(node->high[axis]), splat(s->low[axis][beam])), s->per_low[axis][beam]);
    floats b =
        scale(sub(load(node->low[axis]), splat(s->high[axis][beam])), s->per_high[axis][beam]);
    *enter = most(*enter, least(a, b));
    *leave = least(*leave, most(a, b));
  }
}
