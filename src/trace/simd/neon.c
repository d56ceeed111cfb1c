#include "trace/kernel/prelude.h"

#ifdef TRACES_ON_NEON
#include <arm_neon.h>

typedef float32x4_t part;
enum { PART_LANES = 4 };

#define part_load vld1q_f32
#define part_store vst1q_f32
#define part_splat vdupq_n_f32
#define part_add vaddq_f32
#define part_sub vsubq_f32
#define part_mul vmulq_f32
#define part_divide vdivq_f32
#define part_least vminq_f32
#define part_most vmaxq_f32
#define part_root vsqrtq_f32
#define part_lowest vminvq_f32
#define part_least_of_pairs vpminq_f32

INLINE uint32x4_t lane_bits(void) { return vld1q_u32((const uint32_t[4]){1, 2, 4, 8}); }

INLINE part part_mul_add(part a, part b, part c) { return vfmaq_f32(c, a, b); }
INLINE part part_to_ints(part a) { return vreinterpretq_f32_s32(vcvtq_s32_f32(a)); }
INLINE part part_from_ints(part a) { return vcvtq_f32_s32(vreinterpretq_s32_f32(a)); }
INLINE lanes part_below(part a, part b) {
  return vaddvq_u32(vandq_u32(vcltq_f32(a, b), lane_bits()));
}
INLINE lanes part_at_most(part a, part b) {
  return vaddvq_u32(vandq_u32(vcleq_f32(a, b), lane_bits()));
}
INLINE part part_choose(lanes set, part a, part b) {
  return vbslq_f32(vtstq_u32(vdupq_n_u32(set), lane_bits()), a, b);
}
INLINE part part_load_rows(const float *first, size_t stride) {
  return (void)stride, vld1q_f32(first);
}

INLINE part part_both_bits(part a, part b) {
  return vreinterpretq_f32_u32(vandq_u32(vreinterpretq_u32_f32(a), vreinterpretq_u32_f32(b)));
}

INLINE part part_either_bits(part a, part b) {
  return vreinterpretq_f32_u32(vorrq_u32(vreinterpretq_u32_f32(a), vreinterpretq_u32_f32(b)));
}

// The estimate has 8 bits, and a step of Newton's doubles them.
INLINE part part_rough_inverse_root(part a) {
  part estimate = vrsqrteq_f32(a);
  return vmulq_f32(estimate, vrsqrtsq_f32(vmulq_f32(a, estimate), estimate));
}

#include "trace/kernel/all.h"

const kernel gn_neon_kernel = KERNEL("neon");
#endif
