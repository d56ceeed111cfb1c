#include "harness.h"

#include <gnomon/gnomon.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SKIPPED = 77 };

static uint64_t seed;

void check_order(double low, double high, const char *text, const char *file, int line) {
  if (low <= high) return;
  fprintf(stderr, "%s:%d: %s does not hold: %g against %g\n", file, line, text, low, high);
  exit(EXIT_FAILURE);
}

// Knuth's generator for MMIX.
double between(double low, double high) {
  seed = seed * 6364136223846793005U + 1442695040888963407U;
  return low + (high - low) * (double)(seed >> 11) / 0x1p53;
}

int run_tests(int argc, char **argv, const test *tests, size_t count) {
  gn_context *gn = gn_create(&GN_DESC(gn_context_desc, .backend = GN_BACKEND_CPU));
  if (!gn && argc > 1 && !strncmp(argv[1], "avx", 3)) return SKIPPED;
  gn_context_info info = GN_DESC(gn_context_info);
  CHECK(gn_context_query(gn, &info) == GN_OK && !info.gl_level && !info.gpu_bytes);
  CHECK(argc < 2 || !strcmp(info.instruction_set, argv[1]));
  gn_destroy(gn);
  for (const test *t = tests; t < tests + count; t++) {
    fprintf(stderr, "%s\n", t->name);
    seed = 1;
    t->run();
  }
  return EXIT_SUCCESS;
}
