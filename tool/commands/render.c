#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "commands/commands.h"
#include "commands/stage.h"
#include "render/picture.h"

// NULL if no picture is wanted.
static char *picture_path(const settings *s) {
  if (s->output) return text_of("%s", s->output);
  if (s->mask) return NULL;
  const char *slash = strrchr(s->scene, '/'), *name = slash ? slash + 1 : s->scene;
  const char *dot = strrchr(name, '.');
  return text_of("%.*s.png", (int)(dot && dot != name ? (size_t)(dot - name) : strlen(name)), name);
}

static bool write_picture(stage *stage, const char *path) {
  image picture = {0};
  bool written =
      picture_draw(&stage->renderer, &stage->shot, &picture) && image_write(&picture, path);
  free(picture.pixels);
  return written;
}

static bool write_masks(stage *stage, const char *path) {
  return renderer_draw_masks(&stage->renderer, &stage->shot, (sample){0}) &&
         stage_write_masks(stage, path);
}

static bool check_names_differ(const stage *stage, const char *picture, const char *mask) {
  bool differ = true;
  for (ptrdiff_t i = 0; picture && mask && differ && i < arrlen(stage->shot.lights); i++) {
    char *path = stage_mask_path(stage, mask, i);
    differ = strcmp(path, picture) != 0;
    free(path);
  }
  return differ ||
         complain("the picture and a mask are both %s; give them different names", picture);
}

static bool run(const settings *s) {
  char *picture = picture_path(s);
  stage stage = {0};
  bool done =
      (!picture || image_check_output(picture)) && (!s->mask || image_check_output(s->mask)) &&
      stage_open(s, true, &stage) && check_names_differ(&stage, picture, s->mask) &&
      (!picture || write_picture(&stage, picture)) && (!s->mask || write_masks(&stage, s->mask));
  if (done && picture && !s->output) printf("%s\n", picture);
  stage_close(&stage);
  free(picture);
  return done;
}

const command RENDER_COMMAND = {
    "render",
    "SCENE [flags]",
    "Draw a picture of a scene with its shadows, or the shadows' masks",
    "  gnomon render model.glb\n"
    "  gnomon render two-suns --size 1920x1080 -o suns.png\n"
    "  gnomon render model.glb --sun 0.35,-1,0.25 --point 0,3,0,color=ffc080,range=8\n"
    "  gnomon render model.glb --eye 4,5,6 --target 0,1,0 --filter hard --mask mask.png\n",
    RENDER,
    run,
};
