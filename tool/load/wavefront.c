#include "load/wavefront.h"

#include <stdio.h>
#include <string.h>

#include "common/list.h"
#include "common/messages.h"
#include "load/wholeness.h"
#include "load/within_limits.h"

enum { WORDS_OF_COLORED_VERTEX = 7 };  // As in "v x y z r g b".

// A name can hold a hash, as "Material #25" does, so there a comment needs a space on each side.
static bytes without_comment(bytes line) {
  const char *mark = line.size && strchr("#fvlp", *line.at) ? "#" : " # ";
  const char *found = memmem(line.at, line.size, mark, strlen(mark));
  return found ? bytes_trim((bytes){line.at, (size_t)(found - line.at)}) : line;
}

// Assimp drops a vertex that has an alpha.
static bytes without_alpha(bytes line) {
  bytes rest = line;
  for (int i = 0; i < WORDS_OF_COLORED_VERTEX; i++) bytes_take_word(&rest);
  return bytes_trim((bytes){line.at, line.size - rest.size});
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
    bytes word = bytes_take_word(&names);
    bool ends_name = memmem(word.at, word.size, ".mtl", 4) || memmem(word.at, word.size, ".MTL", 4);
    write_unquoted(ends_name ? word : (bytes){start, (size_t)(names.at - start)}, out);
    if (ends_name && names.size) fputs("\nmtllib ", out);
  }
}

// Assimp skips an indented line, and keeps a name's quotes and the spaces that follow it.
static void write_line(bytes line, FILE *out) {
  line = without_comment(bytes_trim(line));
  bool is_continued = line.size && line.at[line.size - 1] == '\\';
  line.size -= is_continued;
  bytes rest = line, keyword = bytes_take_word(&rest);
  if (bytes_are(keyword, "mtllib"))
    write_libraries(rest, out);
  else
    write_unquoted(bytes_are(keyword, "v") ? without_alpha(line) : line, out);
  putc_unlocked(is_continued ? ' ' : '\n', out);
}

static bytes mend_line(bytes text, FILE *out) {
  write_line(bytes_take_line(&text), out);
  return text;
}

bytes wavefront_for_assimp(bytes file) { return bytes_rewrite(file, mend_line); }

static size_t count_slashes(bytes word) {
  size_t count = 0;
  for (size_t i = 0; i < word.size; i++) count += word.at[i] == '/';
  return count;
}

// A face's corners all have one form, such as "1/2/3". A vertex has three numbers.
static bool is_unfinished(bytes line) {
  bytes keyword = bytes_take_word(&line), first = bytes_take_word(&line), last = first;
  size_t count = first.size > 0;
  for (; line.size; count++) last = bytes_take_word(&line);
  if (bytes_are(keyword, "vt")) return !count;
  if (!bytes_are(keyword, "f") && !bytes_are(keyword, "v") && !bytes_are(keyword, "vn"))
    return false;
  return count < 3 || count_slashes(last) != count_slashes(first) ||
         strchr("-+eE", last.at[last.size - 1]) ||
         (last.at[last.size - 1] == '/') != (first.at[first.size - 1] == '/');
}

static void mark_corners(bytes corners, bool *is_used) {
  while (corners.size) {
    bytes corner = bytes_take_word(&corners);
    size_t number = *corner.at == '-' ? arrlenu(is_used) - bytes_to_size(bytes_skip(corner, 1))
                                      : bytes_to_size(corner) - 1;
    if (number < arrlenu(is_used)) is_used[number] = true;
  }
}

static bool has_unused_vertices(bytes rest) {
  bool *is_used = NULL, found = false;
  while (rest.size) {
    bytes line = bytes_take_line(&rest), keyword = bytes_take_word(&line);
    if (bytes_are(keyword, "v")) arrput(is_used, false);
    if (keyword.size == 1 && strchr("flp", *keyword.at)) mark_corners(line, is_used);
  }
  FOR_EACH (const bool, used, is_used) found |= !*used;
  arrfree(is_used);
  return found;
}

bool obj_prepare(const char *path, bytes *file) {
  bytes text = bytes_trim(*file), last = {"", 0};
  bool is_continued = text.size && text.at[text.size - 1] == '\\';
  bool ends_in_a_line = file->size && !strchr("\r\n", file->at[file->size - 1]);
  *file = wavefront_for_assimp(*file);
  size_t faces = 0;
  for (bytes rest = bytes_trim(*file); rest.size;) {
    last = bytes_take_until(&rest, "\n");
    faces += bytes_start_with(last, "f ");
  }
  // Assimp takes minutes over a file that is past the limit, and each face is a triangle at least.
  if (!within_limit(path, LIMIT_STORED_TRIANGLES, (double)faces)) return false;
  if ((is_continued && last.size && strchr("fv", *last.at)) || is_unfinished(last))
    return cut_short(path);
  if (ends_in_a_line && has_unused_vertices(*file))
    warning("%s may be cut short: its last line has no end, and some vertices are in no face",
            path);
  return true;
}
