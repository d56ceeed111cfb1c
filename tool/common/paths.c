#include "common/paths.h"

#include <string.h>

#include "common/memory.h"

const char *path_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

const char *path_extension(const char *path) {
  const char *name = path_name(path), *dot = strrchr(name, '.');
  return dot ? dot : name + strlen(name);
}

bool path_has_extension(const char *path, const char *extensions) {
  const char *own = path_extension(path);
  for (const char *word = extensions; *word; word += strspn(word, " ")) {
    size_t length = strcspn(word, " ");
    if (length == strlen(own) && !strncasecmp(word, own, length)) return true;
    word += length;
  }
  return false;
}

char *path_stem(const char *path) {
  const char *name = path_name(path), *end = path_extension(path);
  return text_of("%.*s", (int)(end > name ? (size_t)(end - name) : strlen(name)), name);
}
