// The last resort, in plain C. It also says what each operation on a part means.
#include "trace/kernel/prelude.h"

#ifdef TRACES_IN_PLAIN_C
// A row of a block. Instruction sets with wider vectors hold several.
typedef struct part {
  float at[BLOCK_SIDE];
} part;
enum { PART_LANES = BLOCK_SIDE };

#define EACH_LANE(name, arguments, lane)                     \
  static part name arguments {                               \
    part out;                                                \
    for (int i = 0; i < PART_LANES; i++) out.at[i] = (lane); \
    return out;                                              \
  }

// clang-format off
EACH_LANE(part_splat, (float a), a)
EACH_LANE(part_add, (part a, part b), a.at[i] + b.at[i])
EACH_LANE(part_sub, (part a, part b), a.at[i] - b.at[i])
EACH_LANE(part_mul, (part a, part b), a.at[i] * b.at[i])
EACH_LANE(part_mul_add, (part a, part b, part c), a.at[i] * b.at[i] + c.at[i])
EACH_LANE(part_divide, (part a, part b), a.at[i] / b.at[i])
EACH_LANE(part_least, (part a, part b), a.at[i] < b.at[i] ? a.at[i] : b.at[i])
EACH_LANE(part_most, (part a, part b), a.at[i] > b.at[i] ? a.at[i] : b.at[i])
EACH_LANE(part_root, (part a), sqrtf(a.at[i]))
EACH_LANE(part_rough_inverse_root, (part a), 1 / sqrtf(a.at[i]))  // 11 bits would do.
EACH_LANE(part_both_bits, (part a, part b), float_from_bits(bits_of(a.at[i]) & bits_of(b.at[i])))
EACH_LANE(part_either_bits, (part a, part b), float_from_bits(bits_of(a.at[i]) | bits_of(b.at[i])))
EACH_LANE(part_to_ints, (part a), float_from_bits((uint32_t)(int32_t)a.at[i]))
EACH_LANE(part_from_ints, (part a), (float)(int32_t)bits_of(a.at[i]))
EACH_LANE(part_choose, (lanes set, part a, part b), set >> i & 1 ? a.at[i] : b.at[i])
// clang-format on

static part part_load(const float *from) {
  part out;
  memcpy(&out, from, sizeof out);
  return out;
}

static part part_load_rows(const float *first, size_t stride) {
  return (void)stride, part_load(first);
}
static void part_store(float *to, part a) { memcpy(to, &a, sizeof a); }
static float part_lowest(part a) { return fminf(fminf(a.at[0], a.at[1]), fminf(a.at[2], a.at[3])); }

static part part_least_of_pairs(part a, part b) {
  return part_least((part){{a.at[0], a.at[2], b.at[0], b.at[2]}},
                    (part){{a.at[1], a.at[3], b.at[1], b.at[3]}});
}

static lanes part_below(part a, part b) {
  lanes set = 0;
  for (int i = 0; i < PART_LANES; i++) set |= (lanes)(a.at[i] < b.at[i]) << i;
  return set;
}

static lanes part_at_most(part a, part b) {
  lanes set = 0;
  for (int i = 0; i < PART_LANES; i++) set |= (lanes)(a.at[i] <= b.at[i]) << i;
  return set;
}

#include "trace/kernel/all.h"

const kernel gn_scalar_kernel = KERNEL("scalar");
#endif
