#include "common/messages.h"

#include <ctype.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/progress.h"

static char latest[1024];

const char *latest_message(void) { return latest; }

// Messages quote files, whose control characters must not reach a terminal.
static void say_line(const char *prefix, const char *line, size_t length) {
  progress_hide();
  fputs(prefix, stderr);
  for (size_t i = 0; i < length; i++)
    fputc(iscntrl((unsigned char)line[i]) ? ' ' : line[i], stderr);
  fputc('\n', stderr);
  snprintf(latest, sizeof latest, "%s%.*s", prefix, (int)length, line);
}

__attribute__((format(printf, 2, 0))) static void say(const char *prefix, const char *format,
                                                      va_list arguments) {
  char line[2 * PATH_MAX];
  vsnprintf(line, sizeof line, format, arguments);
  say_line(prefix, line, strlen(line));
}

void relay(const char *lines) {
  for (; *lines; lines += strspn(lines, "\n")) {
    size_t length = strcspn(lines, "\n");
    say_line("", lines, length);
    lines += length;
  }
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
