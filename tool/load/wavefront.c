#include "load/wavefront.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { WORDS_OF_COLORED_VERTEX = 7 };  // As in "v x y z r g b".

static bool is_space(char letter) { return isspace((unsigned char)letter); }

static bytes trim(bytes text) {
  text = bytes_skip_spaces(text);
  while (text.size && is_space(text.at[text.size - 1])) text.size--;
  return text;
}

// Each of these takes something off the front of `rest`.

static bytes take_line(bytes *rest) {
  bytes line = {rest->at, 0};
  while (line.size < rest->size && line.at[line.size] != '\n' && line.at[line.size] != '\r')
    line.size++;
  *rest = bytes_skip(*rest, line.size);
  *rest = bytes_skip(*rest, bytes_start_with(*rest, "\r\n") ? 2 : rest->size > 0);
  return line;
}

static bytes take_word(bytes *rest) {
  bytes word = {rest->at, 0};
  while (word.size < rest->size && !is_space(word.at[word.size])) word.size++;
  *rest = trim(bytes_skip(*rest, word.size));
  return word;
}

static bool is_word(bytes word, const char *text) {
  return word.size == strlen(text) && bytes_start_with(word, text);
}

// A name can hold a hash, as "Material #25" does, so there a comment needs a space on each side.
static bytes without_comment(bytes line) {
  const char *mark = line.size && strchr("#fvlp", *line.at) ? "#" : " # ";
  const char *found = memmem(line.at, line.size, mark, strlen(mark));
  return found ? trim((bytes){line.at, (size_t)(found - line.at)}) : line;
}

// Assimp drops a vertex that has an alpha.
static bytes without_alpha(bytes line) {
  bytes rest = line;
  for (int i = 0; i < WORDS_OF_COLORED_VERTEX; i++) take_word(&rest);
  return trim((bytes){line.at, line.size - rest.size});
}

static void write_unquoted(bytes text, FILE *out) {
  for (size_t i = 0; i < text.size; i++)
    if (text.at[i] != '"') putc_unlocked(text.at[i], out);
}

// Assimp takes the whole line for one name. A name can hold spaces, so only ".mtl" ends it.
static void write_libraries(bytes names, FILE *out) {
  fputs("mtllib ", out);
  while (names.size) {
    const char *start = names.at;
    bytes word = take_word(&names);
    bool ends_name = memmem(word.at, word.size, ".mtl", 4) || memmem(word.at, word.size, ".MTL", 4);
    write_unquoted(ends_name ? word : (bytes){start, (size_t)(names.at - start)}, out);
    if (ends_name && names.size) fputs("\nmtllib ", out);
  }
}

// Assimp skips an indented line, and keeps a name's quotes and the spaces that follow it.
static void write_line(bytes line, FILE *out) {
  line = without_comment(trim(line));
  bool is_continued = line.size && line.at[line.size - 1] == '\\';
  line.size -= is_continued;
  bytes rest = line, keyword = take_word(&rest);
  if (is_word(keyword, "mtllib"))
    write_libraries(rest, out);
  else
    write_unquoted(is_word(keyword, "v") ? without_alpha(line) : line, out);
  putc_unlocked(is_continued ? ' ' : '\n', out);
}

static bytes mend_line(bytes text, FILE *out) {
  write_line(take_line(&text), out);
  return text;
}

bytes wavefront_for_assimp(bytes file) { return bytes_rewrite(file, mend_line); }
