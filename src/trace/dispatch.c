// Chooses among the kernels by what the processor and the system support.
#include <string.h>

#include "trace/kernel.h"

#ifdef TRACES_ON_X86
#ifdef _MSC_VER
void __cpuidex(int registers[4], int leaf, int subleaf);
unsigned __int64 _xgetbv(unsigned index);

static bool has_features(int leaf, int word, unsigned bits) {
  int registers[4];
  __cpuidex(registers, 0, 0);
  if (registers[0] < leaf) return false;
  __cpuidex(registers, leaf, 0);
  return ((unsigned)registers[word] & bits) == bits;
}

static bool has_avx2(void) {
  enum { FMA_XSAVE_AVX = 1 << 12 | 1 << 27 | 1 << 28, AVX2 = 1 << 5, YMM_SAVED = 0x6 };
  return has_features(1, 2, FMA_XSAVE_AVX) && has_features(7, 1, AVX2) &&
         (_xgetbv(0) & YMM_SAVED) == YMM_SAVED;
}

static bool has_avx512(void) {
  enum { FOUNDATION_DQ_BW = 1 << 16 | 1 << 17 | 1 << 30, ZMM_SAVED = 0xE0 };
  return has_avx2() && has_features(7, 1, FOUNDATION_DQ_BW | 1U << 31) &&
         (_xgetbv(0) & ZMM_SAVED) == ZMM_SAVED;
}
#else
static bool has_avx2(void) {
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
}

static bool has_avx512(void) {
  return has_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
         __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
}
#endif
#endif

const kernel *gn_find_kernel(const char *name) {
  const kernel *const fastest_first[] = {
#if defined(TRACES_ON_X86)
    has_avx512() ? &gn_avx512_kernel : NULL,
    has_avx2() ? &gn_avx2_kernel : NULL,
    &gn_sse2_kernel,
#elif defined(TRACES_ON_NEON)
    &gn_neon_kernel,
#elif defined(TRACES_ON_WASM)
    &gn_wasm_kernel,
#else
    &gn_scalar_kernel,
#endif
  };
  for (size_t i = 0; i < COUNT_OF(fastest_first); i++)
    if (fastest_first[i] && (!name || !strcmp(name, fastest_first[i]->name)))
      return fastest_first[i];
  return NULL;
}
