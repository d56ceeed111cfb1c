#include "trace/kernel/prelude.h"

#ifdef TRACES_ON_X86
#include <immintrin.h>

typedef __m128 part;
enum { PART_LANES = 4 };

#define part_load _mm_loadu_ps
#define part_store _mm_storeu_ps
#define part_splat _mm_set1_ps
#define part_add _mm_add_ps
#define part_sub _mm_sub_ps
#define part_mul _mm_mul_ps
#define part_divide _mm_div_ps
#define part_least _mm_min_ps
#define part_most _mm_max_ps
#define part_root _mm_sqrt_ps
#define part_rough_inverse_root _mm_rsqrt_ps
#define part_both_bits _mm_and_ps
#define part_either_bits _mm_or_ps

INLINE part part_mul_add(part a, part b, part c) { return _mm_add_ps(_mm_mul_ps(a, b), c); }
INLINE part part_to_ints(part a) { return _mm_castsi128_ps(_mm_cvttps_epi32(a)); }
INLINE part part_from_ints(part a) { return _mm_cvtepi32_ps(_mm_castps_si128(a)); }
INLINE lanes part_below(part a, part b) { return (lanes)_mm_movemask_ps(_mm_cmplt_ps(a, b)); }
INLINE lanes part_at_most(part a, part b) { return (lanes)_mm_movemask_ps(_mm_cmple_ps(a, b)); }
INLINE part part_load_rows(const float *first, size_t stride) {
  return (void)stride, _mm_loadu_ps(first);
}

INLINE part part_choose(lanes set, part a, part b) {
  __m128i bits = _mm_setr_epi32(1, 2, 4, 8);
  part chosen =
      _mm_castsi128_ps(_mm_cmpeq_epi32(_mm_and_si128(_mm_set1_epi32((int)set), bits), bits));
  return _mm_or_ps(_mm_and_ps(chosen, a), _mm_andnot_ps(chosen, b));
}

INLINE part part_least_of_pairs(part a, part b) {
  return _mm_min_ps(_mm_shuffle_ps(a, b, 0x88), _mm_shuffle_ps(a, b, 0xDD));
}

INLINE float part_lowest(part a) {
  part two = _mm_min_ps(a, _mm_movehl_ps(a, a));
  return _mm_cvtss_f32(_mm_min_ps(two, _mm_shuffle_ps(two, two, 1)));
}

#include "trace/kernel/all.h"

const kernel gn_sse2_kernel = KERNEL("sse2");
#endif
