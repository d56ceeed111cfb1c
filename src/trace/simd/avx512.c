#include "trace/kernel/prelude.h"

#ifdef TRACES_ON_X86
#include <immintrin.h>

#if defined(__clang__)
#pragma clang attribute push( \
    __attribute__((target("avx2,fma,avx512f,avx512dq,avx512bw,avx512vl"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC target("avx2,fma,avx512f,avx512dq,avx512bw,avx512vl")
#endif

typedef __m512 part;
enum { PART_LANES = 16 };

#define part_load _mm512_loadu_ps
#define part_store _mm512_storeu_ps
#define part_splat _mm512_set1_ps
#define part_add _mm512_add_ps
#define part_sub _mm512_sub_ps
#define part_mul _mm512_mul_ps
#define part_divide _mm512_div_ps
#define part_least _mm512_min_ps
#define part_most _mm512_max_ps
#define part_root _mm512_sqrt_ps
#define part_rough_inverse_root _mm512_rsqrt14_ps
#define part_both_bits _mm512_and_ps
#define part_either_bits _mm512_or_ps
#define part_mul_add _mm512_fmadd_ps
#define part_lowest _mm512_reduce_min_ps

INLINE part part_to_ints(part a) { return _mm512_castsi512_ps(_mm512_cvttps_epi32(a)); }
INLINE part part_from_ints(part a) { return _mm512_cvtepi32_ps(_mm512_castps_si512(a)); }
INLINE lanes part_below(part a, part b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
INLINE lanes part_at_most(part a, part b) { return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ); }
INLINE part part_choose(lanes set, part a, part b) {
  return _mm512_mask_blend_ps((__mmask16)set, b, a);
}

INLINE part part_least_of_pairs(part a, part b) {
  __m512i even = _mm512_set_epi32(30, 28, 26, 24, 22, 20, 18, 16, 14, 12, 10, 8, 6, 4, 2, 0);
  __m512i odd = _mm512_set_epi32(31, 29, 27, 25, 23, 21, 19, 17, 15, 13, 11, 9, 7, 5, 3, 1);
  return _mm512_min_ps(_mm512_permutex2var_ps(a, even, b), _mm512_permutex2var_ps(a, odd, b));
}

INLINE part part_load_rows(const float *first, size_t stride) {
  part rows = _mm512_broadcast_f32x4(_mm_loadu_ps(first));
  rows = _mm512_insertf32x4(rows, _mm_loadu_ps(first + stride), 1);
  rows = _mm512_insertf32x4(rows, _mm_loadu_ps(first + 2 * stride), 2);
  return _mm512_insertf32x4(rows, _mm_loadu_ps(first + 3 * stride), 3);
}

#include "trace/kernel/all.h"

const kernel gn_avx512_kernel = KERNEL("avx512");

#ifdef __clang__
#pragma clang attribute pop
#endif
#endif
