#include "load/bytes.h"

#include <ctype.h>
#include <string.h>

#include "common/memory.h"

bytes bytes_skip_spaces(bytes text) {
  while (text.size && isspace((unsigned char)*text.at)) text = bytes_skip(text, 1);
  return text;
}

bool bytes_start_with(bytes bytes, const char *text) {
  return bytes.size >= strlen(text) && !memcmp(bytes.at, text, strlen(text));
}

bytes bytes_replace(bytes text, int (*replace)(int)) {
  char *copy = allocate(text.size, 1);
  for (size_t i = 0; i < text.size; i++) copy[i] = (char)replace((unsigned char)text.at[i]);
  return (bytes){copy, text.size};
}

bytes bytes_rewrite(bytes text, bytes (*step)(bytes text, FILE *out)) {
  char *copy = NULL;
  size_t size = 0;
  FILE *out = open_memstream(&copy, &size);
  if (!out) return text;
  for (bytes rest = text; rest.size;) rest = step(rest, out);
  return fclose(out) ? text : (bytes){copy, size};
}
