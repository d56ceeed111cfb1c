// cmocka, and seeded random numbers.
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
// After the four that it needs.
#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_at_most(value, most) \
  check_order(value, most, #value " <= " #most, __FILE__, __LINE__)
#define assert_at_least(value, least) \
  check_order(least, value, #value " >= " #least, __FILE__, __LINE__)

#define assert_near(value, wanted, error) assert_at_most(fabs((value) - (wanted)), error)

static inline void check_order(double low, double high, const char *text, const char *file,
                               int line) {
  if (low <= high) return;
  print_error("%s does not hold: %g against %g\n", text, low, high);
  _fail(file, line);
}

// The slow tests try every case where the quick ones try a share.
static inline bool is_thorough(void) { return getenv("GNOMON_TEST_THOROUGH"); }

static inline bool is_traced_on_cpu(void) {
  const char *level = getenv("GNOMON_TEST_GL");
  return level && strstr(level, "cpu");
}

// A test seeds it with srand48.
static inline double between(double low, double high) { return low + (high - low) * drand48(); }
