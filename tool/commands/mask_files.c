#include "commands/mask_files.h"

#include <stdlib.h>

#include "common/memory.h"
#include "common/paths.h"

char *mask_path(const stage *stage, const char *path, ptrdiff_t light) {
  if (arrlen(stage->shot.lights) == 1) return text_of("%s", path);
  const char *extension = path_extension(path);
  return text_of("%.*s-%td%s", (int)(extension - path), path, light, extension);
}

bool write_masks(const stage *stage, const char *path) {
  const shot *shot = &stage->shot;
  bool written = true;
  for (ptrdiff_t i = 0; written && i < arrlen(shot->lights); i++) {
    image mask;
    char *own_path = mask_path(stage, path, i);
    written = renderer_read_mask(&stage->renderer, shot, i, &mask) && image_write(&mask, own_path);
    free(own_path);
    free(mask.pixels);
  }
  return written;
}
