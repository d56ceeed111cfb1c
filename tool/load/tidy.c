#include "load/tidy.h"

#include <ctype.h>
#include <string.h>

#include "common/messages.h"
#include "common/paths.h"
#include "load/collada.h"

enum { HEAD_BYTES = 84 };  // A binary STL has a zero among these, in its count.

// Assimp skips an indented line without a word, and refuses a comment after a face.
static bytes tidy_obj(bytes file) {
  char *text = allocate(file.size, 1), *out = text, *line = text;
  bool is_comment = false;
  for (const char *at = file.at; at < file.at + file.size; at++) {
    bool ends = *at == '\n' || *at == '\r';
    bool is_continued = out > line && (out[-1] == '\\' || (out[-1] == '\r' && *at == '\n'));
    is_comment = !ends && (is_comment || (*at == '#' && out > line && strchr("fvlp", *line)));
    if (is_comment || (out == line && isblank((unsigned char)*at))) continue;
    *out++ = *at;
    if (ends && !is_continued) line = out;
  }
  return (bytes){text, (size_t)(out - text)};
}

static bool is_text(bytes file) {
  return !memchr(file.at, 0, file.size < HEAD_BYTES ? file.size : HEAD_BYTES);
}

static int line_feed_for_return(int letter) { return letter == '\r' ? '\n' : letter; }

static bytes replace_letters(bytes file, int (*replace)(int)) {
  char *text = allocate(file.size, 1);
  for (size_t i = 0; i < file.size; i++) text[i] = (char)replace((unsigned char)file.at[i]);
  return (bytes){text, file.size};
}

bytes tidy_file(const char *path, bytes file) {
  if (path_has_extension(path, ".dae")) return collada_for_assimp(file);
  if (path_has_extension(path, ".obj")) return tidy_obj(file);
  if (path_has_extension(path, ".stl") && is_text(file)) return replace_letters(file, tolower);
  if (bytes_start_with(file, "ply\rformat ascii"))
    return replace_letters(file, line_feed_for_return);
  return file;
}
