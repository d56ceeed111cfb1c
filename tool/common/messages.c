#include "common/messages.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

__attribute__((format(printf, 2, 0))) static void say(const char *prefix, const char *format,
                                                      va_list arguments) {
  fputs(prefix, stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
}

bool complain(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  say("gnomon: ", format, arguments);
  va_end(arguments);
  return false;
}

void warning(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  say("gnomon: warning: ", format, arguments);
  va_end(arguments);
}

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
