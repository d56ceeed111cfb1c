#include "load/wholeness.h"

#include <string.h>

#include "common/messages.h"
#include "common/paths.h"
#include "load/ply.h"
#include "load/stl.h"
#include "load/wavefront.h"
#include "load/within_limits.h"

enum { TAIL_BYTES = 1024 };

bool cut_short(const char *path) {
  return complain("%s is damaged or cut short (it ends too soon); export or download it again",
                  path);
}

static bool has_near_end(bytes file, const char *word) {
  char tail[TAIL_BYTES + 1] = "";
  size_t size = file.size < TAIL_BYTES ? file.size : TAIL_BYTES;
  memcpy(tail, file.at + file.size - size, size);
  return strcasestr(tail, word);
}

static bool check_stl(const char *path, bytes *file) {
  if (stl_is_text(*file) &&
      memmem(file->at, file->size < TAIL_BYTES ? file->size : TAIL_BYTES, "solid", 5))
    return has_near_end(*file, "endsolid") || has_near_end(*file, "end solid") || cut_short(path);
  size_t count = stl_triangles(*file), size = stl_binary_size(count);
  if (file->size < size) return cut_short(path);
  if (!count)
    return complain("%s has no triangles; export it again, with something selected", path);
  file->size = size;
  return within_limit(path, LIMIT_STORED_TRIANGLES, (double)count);
}

bool check_whole(const char *path, bytes *file) {
  if (bytes_start_with(*file, "version https://git-lfs"))
    return complain("%s is only a Git LFS pointer; fetch the model with `git lfs pull`", path);
  if (path_has_extension(path, ".stl")) return check_stl(path, file);
  if (path_has_extension(path, ".obj")) return obj_prepare(path, file);
  if (path_has_extension(path, ".ply")) return ply_prepare(path, file);
  return true;
}
