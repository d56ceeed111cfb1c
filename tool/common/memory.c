#include "common/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/messages.h"

static void *or_exit(void *block) {
  if (block) return block;
  complain("out of memory; use a smaller scene or --size");
  exit(FAILED);
}

void *allocate(size_t count, size_t size) { return or_exit(calloc(count ? count : 1, size)); }

char *text_of(const char *format, ...) {
  char *text = NULL;
  va_list arguments;
  va_start(arguments, format);
  int length = vasprintf(&text, format, arguments);
  va_end(arguments);
  return or_exit(length < 0 ? NULL : text);
}
