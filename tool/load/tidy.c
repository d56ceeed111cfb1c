#include "load/tidy.h"

#include <ctype.h>
#include <string.h>

#include "common/messages.h"
#include "common/paths.h"
#include "load/collada.h"
#include "load/wavefront.h"

enum { HEAD_BYTES = 84 };  // A binary STL has a zero among these, in its count.

static bool is_text(bytes file) {
  return !memchr(file.at, 0, file.size < HEAD_BYTES ? file.size : HEAD_BYTES);
}

static int line_feed_for_return(int letter) { return letter == '\r' ? '\n' : letter; }

static bytes replace_letters(bytes file, int (*replace)(int)) {
  char *text = allocate(file.size, 1);
  for (size_t i = 0; i < file.size; i++) text[i] = (char)replace((unsigned char)file.at[i]);
  return (bytes){text, file.size};
}

static bytes tidy_stl(bytes file) {
  while (file.size && isspace((unsigned char)*file.at)) file = (bytes){file.at + 1, file.size - 1};
  return replace_letters(file, tolower);
}

bytes tidy_file(const char *path, bytes file) {
  if (path_has_extension(path, ".dae")) return collada_for_assimp(file);
  if (path_has_extension(path, ".obj .mtl")) return wavefront_for_assimp(file);
  if (path_has_extension(path, ".stl") && is_text(file)) return tidy_stl(file);
  if (bytes_start_with(file, "ply\rformat ascii"))
    return replace_letters(file, line_feed_for_return);
  return file;
}
