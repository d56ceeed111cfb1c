#include "commands/numbering.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/paths.h"

enum { MAX_WIDTH_DIGITS = 2 };

typedef struct number_place {
  const char *start, *end;  // NULL if there is none.
  int digits;
} number_place;

static number_place find_place(const char *pattern) {
  number_place last = {0};
  for (const char *at = path_name(pattern); *at; at++) {
    size_t hashes = strspn(at, "#"), width = strspn(at + 1, "0123456789");
    if (hashes) {
      last = (number_place){at, at + hashes, (int)hashes};
      at += hashes - 1;
    } else if (*at == '%' && width <= MAX_WIDTH_DIGITS && at[1 + width] == 'd') {
      last = (number_place){at, at + width + 2, (int)strtol(at + 1, NULL, 10)};
    }
  }
  return last;
}

bool has_number_place(const char *pattern) { return find_place(pattern).start; }

char *numbered_path(const char *pattern, int number) {
  number_place place = find_place(pattern);
  if (!place.start) return text_of("%s", pattern);
  return text_of("%.*s%0*d%s", (int)(place.start - pattern), pattern, place.digits, number,
                 place.end);
}
