#include "trace/kernel/prelude.h"

#ifdef TRACES_ON_WASM
#include <wasm_simd128.h>

typedef v128_t part;
enum { PART_LANES = 4 };

#define part_load wasm_v128_load
#define part_store wasm_v128_store
#define part_splat wasm_f32x4_splat
#define part_add wasm_f32x4_add
#define part_sub wasm_f32x4_sub
#define part_mul wasm_f32x4_mul
#define part_divide wasm_f32x4_div
#define part_least wasm_f32x4_pmin
#define part_most wasm_f32x4_pmax
#define part_root wasm_f32x4_sqrt
#define part_both_bits wasm_v128_and
#define part_either_bits wasm_v128_or
#define part_to_ints wasm_i32x4_trunc_sat_f32x4
#define part_from_ints wasm_f32x4_convert_i32x4

INLINE part part_mul_add(part a, part b, part c) { return part_add(part_mul(a, b), c); }
INLINE part part_rough_inverse_root(part a) { return part_divide(part_splat(1), part_root(a)); }
INLINE lanes part_below(part a, part b) { return (lanes)wasm_i32x4_bitmask(wasm_f32x4_lt(a, b)); }
INLINE lanes part_at_most(part a, part b) { return (lanes)wasm_i32x4_bitmask(wasm_f32x4_le(a, b)); }
INLINE part part_load_rows(const float *first, size_t stride) {
  return (void)stride, part_load(first);
}

INLINE part part_choose(lanes set, part a, part b) {
  part bits = wasm_i32x4_make(1, 2, 4, 8);
  return wasm_v128_bitselect(a, b, wasm_i32x4_eq(wasm_v128_and(wasm_u32x4_splat(set), bits), bits));
}

INLINE part part_least_of_pairs(part a, part b) {
  return part_least(wasm_i32x4_shuffle(a, b, 0, 2, 4, 6), wasm_i32x4_shuffle(a, b, 1, 3, 5, 7));
}

INLINE float part_lowest(part a) {
  part two = part_least(a, wasm_i32x4_shuffle(a, a, 2, 3, 2, 3));
  return wasm_f32x4_extract_lane(part_least(two, wasm_i32x4_shuffle(two, two, 1, 1, 1, 1)), 0);
}

#include "trace/kernel/all.h"

const kernel gn_wasm_kernel = KERNEL("wasm");
#endif
