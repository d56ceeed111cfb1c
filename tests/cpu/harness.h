// Checks and a list of tests. These suites run on targets for which there is no cmocka.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define CHECK(condition) check_order(1, (condition) ? 1 : 0, #condition, __FILE__, __LINE__)
#define CHECK_AT_MOST(value, most) check_order(value, most, #value " <= " #most, __FILE__, __LINE__)
#define CHECK_NEAR(value, wanted, error) CHECK_AT_MOST(fabs((double)(value) - (wanted)), error)

// Ends the program unless low <= high.
void check_order(double low, double high, const char *text, const char *file, int line);

typedef struct test {
  const char *name;
  void (*run)(void);
} test;

#define NAMED(function) \
  { #function, function }

// The one argument is the instruction set that the library must be using. Returns the exit status.
int run_tests(int argc, char **argv, const test *tests, size_t count);

// Seeded afresh for each test.
double between(double low, double high);
