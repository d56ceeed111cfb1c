// Vectors of 16 floats, made of as many native parts as that takes. A lane is a pixel of a block, a
// child of a node, a triangle of a leaf or a beam.
#pragma once

#include "trace/kernel/prelude.h"

enum { LANES = 16, ALL_LANES = 0xFFFF, PARTS = LANES / PART_LANES };

// Stand in for infinity and for zero, whose products would not be numbers.
static const float HUGE_FLOAT = 1e30F, TINY_FLOAT = 1e-30F;

typedef struct floats {
  part parts[PARTS];
} floats;

#define EACH_PART(name, arguments, value)                      \
  INLINE floats name arguments {                               \
    floats out;                                                \
    for (size_t i = 0; i < PARTS; i++) out.parts[i] = (value); \
    return out;                                                \
  }

// clang-format off
EACH_PART(splat, (float a), part_splat(a))
EACH_PART(load, (const float *from), part_load(from + i * PART_LANES))
EACH_PART(load_block, (const float *first, size_t stride),
          part_load_rows(first + i * (PART_LANES / BLOCK_SIDE) * stride, stride))
EACH_PART(add, (floats a, floats b), part_add(a.parts[i], b.parts[i]))
EACH_PART(sub, (floats a, floats b), part_sub(a.parts[i], b.parts[i]))
EACH_PART(mul, (floats a, floats b), part_mul(a.parts[i], b.parts[i]))
EACH_PART(mul_add, (floats a, floats b, floats c), part_mul_add(a.parts[i], b.parts[i], c.parts[i]))
EACH_PART(divide, (floats a, floats b), part_divide(a.parts[i], b.parts[i]))
EACH_PART(least, (floats a, floats b), part_least(a.parts[i], b.parts[i]))
EACH_PART(most, (floats a, floats b), part_most(a.parts[i], b.parts[i]))
EACH_PART(root, (floats a), part_root(a.parts[i]))
EACH_PART(rough_inverse_root, (floats a), part_rough_inverse_root(a.parts[i]))
EACH_PART(both_bits, (floats a, floats b), part_both_bits(a.parts[i], b.parts[i]))
EACH_PART(either_bits, (floats a, floats b), part_either_bits(a.parts[i], b.parts[i]))
EACH_PART(to_ints, (floats a), part_to_ints(a.parts[i]))
EACH_PART(from_ints, (floats a), part_from_ints(a.parts[i]))
EACH_PART(choose, (lanes set, floats a, floats b),
          part_choose(set >> i * PART_LANES, a.parts[i], b.parts[i]))
// clang-format on

INLINE void store(float *to, floats a) {
  for (size_t i = 0; i < PARTS; i++) part_store(to + i * PART_LANES, a.parts[i]);
}

INLINE lanes below(floats a, floats b) {
  lanes set = 0;
  for (int i = 0; i < PARTS; i++) set |= part_below(a.parts[i], b.parts[i]) << i * PART_LANES;
  return set;
}

INLINE lanes at_most(floats a, floats b) {
  lanes set = 0;
  for (int i = 0; i < PARTS; i++) set |= part_at_most(a.parts[i], b.parts[i]) << i * PART_LANES;
  return set;
}

INLINE floats zeros(void) { return splat(0); }
INLINE floats negate(floats a) { return sub(zeros(), a); }
INLINE floats scale(floats a, float by) { return mul(a, splat(by)); }
INLINE floats magnitude(floats a) { return both_bits(a, splat(float_from_bits(0x7FFFFFFF))); }
INLINE floats saturate(floats a) { return least(most(a, zeros()), splat(1)); }
INLINE floats least_of_three(floats a, floats b, floats c) { return least(least(a, b), c); }
INLINE lanes positive(floats a) { return below(zeros(), a); }
INLINE lanes negative(floats a) { return below(a, zeros()); }
INLINE lanes not_negative(floats a) { return at_most(zeros(), a); }

// 1 or -1.
INLINE floats sign_of(floats a) {
  return either_bits(both_bits(a, splat(float_from_bits(0x80000000))), splat(1));
}

// The least of the set's lanes is somewhere in the result.
INLINE part fold_least(lanes set, floats a) {
  if (set != ALL_LANES) a = choose(set, a, splat(INFINITY));
  for (int i = 1; i < PARTS; i++) a.parts[0] = part_least(a.parts[0], a.parts[i]);
  return a.parts[0];
}

INLINE part fold_most(floats a) {
  for (int i = 1; i < PARTS; i++) a.parts[0] = part_most(a.parts[0], a.parts[i]);
  return a.parts[0];
}

INLINE float lowest(lanes set, floats a) { return part_lowest(fold_least(set, a)); }
INLINE float highest(lanes set, floats a) { return -lowest(set, negate(a)); }

// Lane i gets the lowest of part i, at a third of the cost of finding each alone.
INLINE floats lowest_of_each(const part folded[LANES]) {
  part pairs[LANES / 2];
  for (size_t i = 0; i < LANES / 2; i++)
    pairs[i] = part_least_of_pairs(folded[2 * i], folded[2 * i + 1]);
  for (size_t i = 0; i < LANES / 4; i++)
    pairs[i] = part_least_of_pairs(pairs[2 * i], pairs[2 * i + 1]);
  for (size_t count = LANES / 8; count >= PARTS; count /= 2)
    for (size_t i = 0; i < count; i++)
      pairs[i] = part_least_of_pairs(pairs[2 * i], pairs[2 * i + 1]);
  floats out;
  for (size_t i = 0; i < PARTS; i++) out.parts[i] = pairs[i];
  return out;
}

INLINE float lane_of(const floats *a, lanes lane) {
  float value = 0;
  memcpy(&value, (const char *)a + lane * sizeof value, sizeof value);
  return value;
}

INLINE floats splat_lane(const floats *a, lanes lane) { return splat(lane_of(a, lane)); }

typedef struct vectors {
  floats x, y, z;
} vectors;

// Homogeneous points, or planes.
typedef struct vectors4 {
  vectors xyz;
  floats w;
} vectors4;

#define EACH_AXIS(name, arguments, x, y, z) \
  INLINE vectors name arguments { return (vectors){x, y, z}; }

// clang-format off
EACH_AXIS(splat3, (const float a[3]), splat(a[0]), splat(a[1]), splat(a[2]))
EACH_AXIS(add3, (vectors a, vectors b), add(a.x, b.x), add(a.y, b.y), add(a.z, b.z))
EACH_AXIS(sub3, (vectors a, vectors b), sub(a.x, b.x), sub(a.y, b.y), sub(a.z, b.z))
EACH_AXIS(mul3, (vectors a, floats k), mul(a.x, k), mul(a.y, k), mul(a.z, k))
EACH_AXIS(mul_add3, (vectors a, floats k, vectors b),
          mul_add(a.x, k, b.x), mul_add(a.y, k, b.y), mul_add(a.z, k, b.z))
EACH_AXIS(magnitude3, (vectors a), magnitude(a.x), magnitude(a.y), magnitude(a.z))
EACH_AXIS(choose3, (lanes set, vectors a, vectors b),
          choose(set, a.x, b.x), choose(set, a.y, b.y), choose(set, a.z, b.z))
EACH_AXIS(cross, (vectors a, vectors b), sub(mul(a.y, b.z), mul(a.z, b.y)),
          sub(mul(a.z, b.x), mul(a.x, b.z)), sub(mul(a.x, b.y), mul(a.y, b.x)))
// clang-format on

INLINE vectors all_axes(floats a) { return (vectors){a, a, a}; }

INLINE const floats *axis_of(const vectors *a, int axis) {
  return axis == 0 ? &a->x : axis == 1 ? &a->y : &a->z;
}

INLINE floats dot_add(vectors a, vectors b, floats c) {
  return mul_add(a.x, b.x, mul_add(a.y, b.y, mul_add(a.z, b.z, c)));
}

INLINE floats dot(vectors a, vectors b) {
  return mul_add(a.x, b.x, mul_add(a.y, b.y, mul(a.z, b.z)));
}
INLINE floats largest_axis(vectors a) {
  return most(most(magnitude(a.x), magnitude(a.y)), magnitude(a.z));
}
INLINE floats rough_per_length(vectors a) {
  return rough_inverse_root(dot_add(a, a, splat(FLT_MIN)));
}

INLINE vectors unit(vectors a) {
  return mul3(a, divide(splat(1), root(dot_add(a, a, splat(FLT_MIN)))));
}

INLINE vectors4 splat4(const float a[4]) { return (vectors4){splat3(a), splat(a[3])}; }

INLINE vectors splat_lane3(const vectors *a, lanes lane) {
  return (vectors){splat_lane(&a->x, lane), splat_lane(&a->y, lane), splat_lane(&a->z, lane)};
}

INLINE vectors4 splat_lane4(const vectors4 *a, lanes lane) {
  return (vectors4){splat_lane3(&a->xyz, lane), splat_lane(&a->w, lane)};
}

INLINE vec3 lane_of3(const vectors *a, lanes lane) {
  return (vec3){lane_of(&a->x, lane), lane_of(&a->y, lane), lane_of(&a->z, lane)};
}

INLINE vectors splat_vec3(vec3 a) {
  return (vectors){splat((float)a.x), splat((float)a.y), splat((float)a.z)};
}

INLINE vectors4 mul_add4(vectors4 a, floats k, vectors4 b) {
  return (vectors4){mul_add3(a.xyz, k, b.xyz), mul_add(a.w, k, b.w)};
}

INLINE floats dot4(vectors4 a, vectors4 b) { return dot_add(a.xyz, b.xyz, mul(a.w, b.w)); }
INLINE floats height_over(vectors4 plane, vectors point) {
  return dot_add(plane.xyz, point, plane.w);
}

// The way from a point to a homogeneous one, in lengths of its w.
INLINE vectors towards(const float apex[4], vectors from) {
  return mul_add3(from, splat(-apex[3]), splat3(apex));
}

INLINE vectors transform(const float rows[3][3], vectors a, vectors offset) {
  return (vectors){dot_add(splat3(rows[0]), a, offset.x), dot_add(splat3(rows[1]), a, offset.y),
                   dot_add(splat3(rows[2]), a, offset.z)};
}
