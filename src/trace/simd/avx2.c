#include "trace/kernel/prelude.h"

#ifdef TRACES_ON_X86
#include <immintrin.h>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2,fma"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC target("avx2,fma")
#endif

typedef __m256 part;
enum { PART_LANES = 8 };

#define part_load _mm256_loadu_ps
#define part_store _mm256_storeu_ps
#define part_splat _mm256_set1_ps
#define part_add _mm256_add_ps
#define part_sub _mm256_sub_ps
#define part_mul _mm256_mul_ps
#define part_divide _mm256_div_ps
#define part_least _mm256_min_ps
#define part_most _mm256_max_ps
#define part_root _mm256_sqrt_ps
#define part_rough_inverse_root _mm256_rsqrt_ps
#define part_both_bits _mm256_and_ps
#define part_either_bits _mm256_or_ps
#define part_mul_add _mm256_fmadd_ps

INLINE part part_to_ints(part a) { return _mm256_castsi256_ps(_mm256_cvttps_epi32(a)); }
INLINE part part_from_ints(part a) { return _mm256_cvtepi32_ps(_mm256_castps_si256(a)); }
INLINE lanes part_below(part a, part b) {
  return (lanes)_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_LT_OQ));
}
INLINE lanes part_at_most(part a, part b) {
  return (lanes)_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_LE_OQ));
}

INLINE part part_choose(lanes set, part a, part b) {
  __m256i signs = _mm256_sllv_epi32(_mm256_set1_epi32((int)set),
                                    _mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24));
  return _mm256_blendv_ps(b, a, _mm256_castsi256_ps(signs));
}

INLINE float part_lowest(part a) {
  __m128 four = _mm_min_ps(_mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1));
  __m128 two = _mm_min_ps(four, _mm_movehl_ps(four, four));
  return _mm_cvtss_f32(_mm_min_ps(two, _mm_movehdup_ps(two)));
}

INLINE part part_least_of_pairs(part a, part b) {
  part mixed = _mm256_min_ps(_mm256_shuffle_ps(a, b, 0x88), _mm256_shuffle_ps(a, b, 0xDD));
  return _mm256_castpd_ps(_mm256_permute4x64_pd(_mm256_castps_pd(mixed), 0xD8));
}

INLINE part part_load_rows(const float *first, size_t stride) {
  return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(first)),
                              _mm_loadu_ps(first + stride), 1);
}

#include "trace/kernel/all.h"

const kernel gn_avx2_kernel = KERNEL("avx2");

#ifdef __clang__
#pragma clang attribute pop
#endif
#endif
