#include "load/tidy.h"

#include <ctype.h>

#include "common/paths.h"
#include "load/collada.h"
#include "load/stl.h"

bytes tidy_file(const char *path, bytes file) {
  if (path_has_extension(path, ".dae")) return collada_for_assimp(file);
  if (path_has_extension(path, ".stl") && stl_is_text(file))
    return bytes_replace(bytes_skip_spaces(file), tolower);
  return file;
}
