#include "load/bytes.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

#include "common/memory.h"

bytes bytes_skip_spaces(bytes text) {
  while (text.size && isspace((unsigned char)*text.at)) text = bytes_skip(text, 1);
  return text;
}

bool bytes_start_with(bytes bytes, const char *text) {
  return bytes.size >= strlen(text) && !memcmp(bytes.at, text, strlen(text));
}

bytes bytes_trim(bytes text) {
  text = bytes_skip_spaces(text);
  while (text.size && isspace((unsigned char)text.at[text.size - 1])) text.size--;
  return text;
}

bool bytes_are(bytes bytes, const char *text) {
  return bytes.size == strlen(text) && bytes_start_with(bytes, text);
}

size_t bytes_to_size(bytes text) {
  size_t number = 0;
  for (size_t i = 0; i < text.size && isdigit((unsigned char)text.at[i]); i++)
    number = 10 * number + (size_t)(text.at[i] - '0');
  return number;
}

bytes bytes_take_until(bytes *rest, const char *mark) {
  const char *found = memmem(rest->at, rest->size, mark, strlen(mark));
  bytes taken = {rest->at, found ? (size_t)(found - rest->at) : rest->size};
  *rest = bytes_skip(*rest, taken.size + (found ? strlen(mark) : 0));
  return taken;
}

bytes bytes_take_line(bytes *rest) {
  bytes line = {rest->at, 0};
  while (line.size < rest->size && line.at[line.size] != '\n' && line.at[line.size] != '\r')
    line.size++;
  *rest = bytes_skip(*rest, line.size);
  *rest = bytes_skip(*rest, bytes_start_with(*rest, "\r\n") ? 2 : rest->size > 0);
  return line;
}

bytes bytes_take_word(bytes *rest) {
  bytes word = {rest->at, 0};
  while (word.size < rest->size && !isspace((unsigned char)word.at[word.size])) word.size++;
  *rest = bytes_trim(bytes_skip(*rest, word.size));
  return word;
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
  if (!out) memory_ran_out();
  errno = 0;  // A stream in memory sets no error of its own when it cannot grow.
  for (bytes rest = text; rest.size && errno != ENOMEM;) rest = step(rest, out);
  if (errno == ENOMEM || fclose(out)) memory_ran_out();
  return (bytes){copy, size};
}
