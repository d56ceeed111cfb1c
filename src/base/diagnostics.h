// Every complaint that the library can make. Inner functions return false once they have made one.
#pragma once

#include "base/host.h"

#if defined(__MINGW32__) && !defined(__clang__)  // There, plain "printf" means one without %zu.
#define PRINTF_LIKE __attribute__((format(gnu_printf, 3, 4)))
#elif defined(__GNUC__)
#define PRINTF_LIKE __attribute__((format(printf, 3, 4)))
#else
#define PRINTF_LIKE
#endif

typedef struct diagnostic {
  gn_result code;
  const char *name;
  const char *advice;
} diagnostic;

// NULL if there is no such code.
const diagnostic *gn_diagnostic_find(gn_result code);

// Logs the cause, followed by the code's advice.
void gn_report(host *host, gn_result code, const char *cause, ...) PRINTF_LIKE;

#define FAIL(...) (gn_report(__VA_ARGS__), false)

// True if the condition holds; otherwise reports, and is false.
#define REQUIRE(condition, ...) ((condition) || FAIL(__VA_ARGS__))
