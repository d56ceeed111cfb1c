#include "view/saving.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/memory.h"
#include "common/paths.h"
#include "render/picture.h"

static char *unused_path(const char *scene) {
  char *stem = path_stem(scene), *path = NULL;
  for (int number = 1; !path || !access(path, F_OK); number++) {
    free(path);
    path = text_of("%s-%d.png", stem, number);
  }
  free(stem);
  return path;
}

static void set_waiting(stage *stage, bool wait_for_gpu) {
  renderer_restart(&stage->renderer);
  stage->renderer.style.wait_for_gpu = wait_for_gpu;
}

char *save_picture(stage *stage) {
  char *path = unused_path(stage->settings.scene);
  image picture = {0};
  set_waiting(stage, true);
  bool saved = image_check_output(path) && stage_meter(stage) &&
               picture_draw(&stage->renderer, &stage->shot, &picture) &&
               image_write(&picture, path);
  set_waiting(stage, false);
  free(picture.pixels);
  if (!saved) {
    free(path);
    return NULL;
  }
  puts(path);
  fflush(stdout);
  return path;
}
