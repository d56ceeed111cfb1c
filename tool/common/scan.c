#include "common/scan.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double MAX_MAGNITUDE = 1e15;

const char *skip_spaces(const char *text) {
  static const char NO_BREAK[] = "\u00A0";
  text += strspn(text, " \t\r\n");
  return strncmp(text, NO_BREAK, strlen(NO_BREAK)) ? text : skip_spaces(text + strlen(NO_BREAK));
}

bool scan_any(const char **text, const char *words) {
  const char *start = skip_spaces(*text);
  for (const char *word = words; *word; word += strspn(word, " ")) {
    size_t length = strcspn(word, " ");
    if (!strncasecmp(start, word, length)) {
      *text = start + length;
      return true;
    }
    word += length;
  }
  return false;
}

bool scan_number(const char **text, double *out) {
  const char *start = skip_spaces(*text);
  bool is_negated = scan_any(&start, "− –");
  if (is_negated && !isdigit((unsigned char)*start) && *start != '.') return false;
  char *end = NULL;
  double number = strtod(start, &end);
  if (end == start || !(fabs(number) <= MAX_MAGNITUDE)) return false;
  *out = is_negated ? -number : number;
  *text = end;
  return true;
}
