#include <stdio.h>

#include "commands/commands.h"
#include "load/built_in.h"
#include "load/load.h"
#include "render/headless.h"

static bool describe_scene(const char *name) {
  model model;
  if (!model_load(name, &model)) return false;
  place origin = model.instances->pose.origin;
  extent bounds = model_bound(&model, origin);
  place low = place_plus(origin, bounds.low), high = place_plus(origin, bounds.high);
  printf(
      "triangles  %zu\nmeshes     %td\nobjects    %td\ntextures   %td\ncameras    %td\nlights     "
      "%td\n",
      model_count_triangles(&model), arrlen(model.meshes), arrlen(model.instances),
      arrlen(model.images), arrlen(model.cameras), arrlen(model.lights));
  printf("bounds     %.7g,%.7g,%.7g to %.7g,%.7g,%.7g\n", low.at[0], low.at[1], low.at[2],
         high.at[0], high.at[1], high.at[2]);
  model_destroy(&model);
  return true;
}

static void describe_device(int number, gn_gl_level level) {
  headless headless;
  if (!headless_try(number, level, &headless)) {
    printf("  %d  not usable\n", number);
    return;
  }
  GLint most = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
  printf("  %d  %s; %s; pictures up to %dx%d\n", number, glGetString(GL_RENDERER),
         glGetString(GL_VERSION), most, most);
  headless_close(&headless);
}

static bool run(const settings *s) {
  if (s->scene) return describe_scene(s->scene);
  printf("Built-in scenes:\n");
  for (const built_in_scene *scene = BUILT_IN_SCENES; scene->name; scene++)
    printf("  %-10s %s\n", scene->name, scene->summary);
  printf("\nDevices:\n");
  for (int i = 0; i < headless_count_devices(); i++) describe_device(i, s->gl_level);
  headless best = {0};
  bool can_draw = headless_open(BEST_DEVICE, s->gl_level, &best);
  headless_close(&best);
  return can_draw;
}

const command INFO_COMMAND = {
    "info",
    "[SCENE]",
    "List the built-in scenes and this machine's devices, or describe a scene",
    "  gnomon info\n"
    "  gnomon info model.glb\n",
    INFO,
    run,
};
