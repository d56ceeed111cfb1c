#include "load/tidy.h"

#include <ctype.h>

#include "common/paths.h"
#include "load/collada.h"
#include "load/stl.h"
#include "load/wavefront.h"

static int line_feed_for_return(int letter) { return letter == '\r' ? '\n' : letter; }

bytes tidy_file(const char *path, bytes file) {
  if (path_has_extension(path, ".dae")) return collada_for_assimp(file);
  if (path_has_extension(path, ".obj .mtl")) return wavefront_for_assimp(file);
  if (path_has_extension(path, ".stl") && stl_is_text(file))
    return bytes_replace(bytes_skip_spaces(file), tolower);
  if (bytes_start_with(file, "ply\rformat ascii")) return bytes_replace(file, line_feed_for_return);
  return file;
}
