// The slab test of beams against a node's children. On each axis, a beam lies between two planes
// that move towards the apex.
#pragma once

#include "trace/kernel/beams.h"

// A transform and a slab test round by this share of the coordinates.
static const float ROUNDING = 4 * FLT_EPSILON;

typedef struct slabs {
  floats low, high;
  floats per_low, per_high;  // One over their speeds.
  floats opening;  // Only for cones: huge if the planes move apart, so that no box is ever left.
} slabs;

// A packet in a BVH's space.
typedef struct packet_slabs {
  slabs beams[MAX_BEAMS / LANES][3];
  slabs hull;  // A lane is an axis. It is set only for more than a few beams.
  float hull_end;
  bool are_cones;
} packet_slabs;

// Where beams start on an axis, and how fast their two sides move.
typedef struct sweep {
  floats low, high, low_speed, high_speed;
} sweep;

// If the two planes move opposite ways or stand still, the slab is held as wide as it ever gets.
INLINE slabs slabs_of(sweep s, float apex_w, floats end) {
  floats tiny = splat(TINY_FLOAT);
  floats low = s.low, high = s.high, low_speed = s.low_speed, high_speed = s.high_speed;
  lanes held = at_most(least(low_speed, high_speed), tiny) &
               at_most(negate(tiny), most(low_speed, high_speed));
  if (held) {
    low = choose(held, least(low, mul_add(low_speed, end, low)), low);
    high = choose(held, most(high, mul_add(high_speed, end, high)), high);
    low_speed = choose(held, tiny, low_speed);
    high_speed = choose(held, tiny, high_speed);
  }
  floats per_low = divide(splat(1), low_speed);
  return (slabs){low, high, per_low, apex_w == 0 ? per_low : divide(splat(1), high_speed)};
}

// A cone's planes move to either side of the apex. Those that would close in on it stand still.
INLINE slabs cone_slabs_of(sweep s, floats spread) {
  floats low_speed = sub(s.low_speed, spread), high_speed = add(s.high_speed, spread);
  lanes opens = at_most(least(low_speed, high_speed), splat(TINY_FLOAT)) &
                at_most(splat(-TINY_FLOAT), most(low_speed, high_speed));
  low_speed = choose(opens, least(low_speed, splat(-TINY_FLOAT)), low_speed);
  high_speed = choose(opens, most(high_speed, splat(TINY_FLOAT)), high_speed);
  return (slabs){s.low, s.high, divide(splat(1), low_speed), divide(splat(1), high_speed),
                 choose(opens, splat(INFINITY), splat(-INFINITY))};
}

// A BVH's space is rows * (p - offset). Rays go along apex.xyz - p * apex.w.
typedef struct bvh_space {
  const float (*rows)[3];
  float offset[4], apex[4];
  float spread;  // The apex's radius.
} bvh_space;

// One of its axes, or one in each lane.
typedef struct bvh_axis {
  floats apex, row_squared;
  floats least_offset, most_offset;  // Either side of its rounding.
} bvh_axis;

// `low` and `high` are yet to be offset. The offset's rounding widens a beam but must not turn its
// sides: one that starts very near the apex would spread over the whole scene.
INLINE void set_slabs(const bvh_space *space, bvh_axis axis, floats low, floats high, floats end,
                      slabs *out) {
  floats pull = splat(-space->apex[3]);
  sweep s = {sub(low, axis.most_offset), sub(high, axis.least_offset),
             mul_add(low, pull, axis.apex), mul_add(high, pull, axis.apex)};
  if (space->spread > 0)
    *out = cone_slabs_of(s, scale(root(axis.row_squared), space->spread));
  else
    *out = slabs_of(s, space->apex[3], end);
}

INLINE void make_slabs(const beams *b, lanes wanted, const bvh_space *space, packet_slabs *out) {
  float to_apex[LANES] = {0}, squares[LANES] = {0}, offsets[2][LANES] = {0};
  float hull_low[LANES] = {0}, hull_high[LANES] = {0};
  out->are_cones = space->spread > 0;
  floats lows[3], highs[3], ends = zeros();
  for (int axis = 0; axis < 3; axis++) {
    float offset = 0, size = 0;
    for (int k = 0; k < 3; k++) {
      to_apex[axis] += space->rows[axis][k] * space->apex[k];
      squares[axis] += space->rows[axis][k] * space->rows[axis][k];
      offset += space->rows[axis][k] * space->offset[k];
      size += fabsf(space->rows[axis][k] * space->offset[k]);
    }
    offsets[0][axis] = offset - ROUNDING * size;
    offsets[1][axis] = offset + ROUNDING * size;
    lows[axis] = splat(INFINITY);
    highs[axis] = splat(-INFINITY);
  }
  FOR_EACH_VECTOR (first, wanted) {
    vectors center = load3(b->center, first);
    vectors extent =
        mul_add3(all_axes(largest_axis(center)), splat(ROUNDING), load3(b->extent, first));
    floats end = load(b->end + first);
    ends = choose(wanted >> first, most(ends, end), ends);
    for (int axis = 0; axis < 3; axis++) {
      vectors row = splat3(space->rows[axis]);
      floats middle = dot(row, center), half = dot(magnitude3(row), extent);
      floats low = sub(middle, half), high = add(middle, half);
      bvh_axis one = {splat(to_apex[axis]), splat(squares[axis]), splat(offsets[0][axis]),
                      splat(offsets[1][axis])};
      set_slabs(space, one, low, high, end, &out->beams[first / LANES][axis]);
      lows[axis] = choose(wanted >> first, least(lows[axis], low), lows[axis]);
      highs[axis] = choose(wanted >> first, most(highs[axis], high), highs[axis]);
    }
  }
  if (count_lanes(wanted) <= FEW_BEAMS) return;
  for (int axis = 0; axis < 3; axis++) {
    hull_low[axis] = lowest(ALL_LANES, lows[axis]);
    hull_high[axis] = highest(ALL_LANES, highs[axis]);
  }
  out->hull_end = highest(ALL_LANES, ends);
  bvh_axis all = {load(to_apex), load(squares), load(offsets[0]), load(offsets[1])};
  set_slabs(space, all, load(hull_low), load(hull_high), splat(out->hull_end), &out->hull);
}

// When rays enter a box, and when they leave it.
typedef struct crossing {
  floats enter, leave;
} crossing;

INLINE crossing cross_slabs(crossing c, slabs s, floats low, floats high, bool is_cone) {
  floats a = mul(sub(high, s.low), s.per_low), b = mul(sub(low, s.high), s.per_high);
  floats first = least(a, b), last = most(a, b);
  if (!is_cone) return (crossing){most(c.enter, first), least(c.leave, last)};
  return (crossing){most(c.enter, most(first, least(last, s.opening))),
                    least(c.leave, most(last, s.opening))};
}

INLINE lanes is_met(crossing c) { return at_most(c.enter, c.leave); }

INLINE crossing cross_children(crossing c, const slabs *s, lanes lane, const wide_node *node,
                               int axis, bool is_cone) {
  slabs one = {splat_lane(&s->low, lane), splat_lane(&s->high, lane), splat_lane(&s->per_low, lane),
               splat_lane(&s->per_high, lane), splat_lane(&s->opening, lane)};
  return cross_slabs(c, one, load(node->low[axis]), load(node->high[axis]), is_cone);
}

// A lane is a child.
INLINE crossing cross_by_beam(const packet_slabs *s, lanes beam, float end, const wide_node *node) {
  crossing c = {zeros(), splat(end)};
  for (int axis = 0; axis < 3; axis++)
    c = cross_children(c, &s->beams[beam / LANES][axis], beam % LANES, node, axis, s->are_cones);
  return c;
}

INLINE lanes children_in_hull(const packet_slabs *s, const wide_node *node) {
  crossing c = {zeros(), splat(s->hull_end)};
  for (int axis = 0; axis < 3; axis++)
    c = cross_children(c, &s->hull, (lanes)axis, node, axis, s->are_cones);
  return is_met(c);
}

INLINE lanes beams_in_child(const packet_slabs *s, const beams *b, lanes wanted,
                            const wide_node *node, lanes child) {
  lanes met = 0;
  FOR_EACH_VECTOR (first, wanted) {
    crossing c = {zeros(), load(b->end + first)};
    for (int axis = 0; axis < 3; axis++)
      c = cross_slabs(c, s->beams[first / LANES][axis], splat(node->low[axis][child]),
                      splat(node->high[axis][child]), s->are_cones);
    met |= is_met(c) << first;
  }
  return met & wanted;
}
