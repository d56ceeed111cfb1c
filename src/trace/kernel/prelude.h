// What a file in simd/ needs before it defines its `part`: one native vector, and the operations on
// it that simd/scalar.c spells out.
#pragma once

#include <float.h>
#include <string.h>

#include "base/platform.h"
#include "base/workers.h"
#include "trace/kernel.h"

#ifdef _MSC_VER
#define INLINE static __forceinline
unsigned char _BitScanForward(unsigned long *index, unsigned long bits);
#elif defined(TRACES_IN_PLAIN_C)
#define INLINE static inline __attribute__((unused))  // Forced, it takes a minute to compile.
#else
#define INLINE static inline __attribute__((always_inline, unused))
#endif

// A bit for each lane of a vector, or for each beam.
typedef uint32_t lanes;

INLINE int first_lane(lanes set) {
#ifdef _MSC_VER
  unsigned long index = 0;
  _BitScanForward(&index, set);
  return (int)index;
#else
  return __builtin_ctz(set);
#endif
}

// Tiles are read across many rows at once, which is more streams than a processor follows by
// itself.
INLINE void prefetch(const void *address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#else
  (void)address;
#endif
}

INLINE uint32_t count_lanes(lanes set) {
  set -= set >> 1 & 0x55555555U;
  set = (set & 0x33333333U) + (set >> 2 & 0x33333333U);
  return ((set + (set >> 4)) & 0x0F0F0F0FU) * 0x01010101U >> 24;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FOR_EACH_LANE(lane, set)                                     \
  for (lanes lane##_left = (set), lane = 0;                          \
       lane##_left && (lane = (lanes)first_lane(lane##_left), true); \
       lane##_left &= lane##_left - 1)
// NOLINTEND(bugprone-macro-parentheses)

INLINE uint32_t bits_of(float number) {
  uint32_t bits = 0;
  memcpy(&bits, &number, sizeof bits);
  return bits;
}

INLINE float float_from_bits(uint32_t bits) {
  float number = 0;
  memcpy(&number, &bits, sizeof number);
  return number;
}
