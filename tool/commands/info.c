#include <stdio.h>

#include "commands/commands.h"
#include "load/built_in.h"
#include "load/load.h"
#include "render/headless.h"
#include "render/shadows.h"

static void list_choices(const model *model) {
  for (int i = 0; i < arrlen(model->cameras); i++)
    printf("camera     %d  %s\n", i, model->cameras[i].name.text);
  for (int i = 0; i < arrlen(model->animation.clips); i++) {
    const clip *clip = &model->animation.clips[i];
    printf("animation  %d  %.3f s  %s\n", i, clip->seconds, clip->name.text);
  }
}

static bool describe_scene(const char *name) {
  model model;
  if (!model_load(name, &model)) return false;
  place origin = model.instances->pose.origin;
  extent bounds = model_bound(&model, origin);
  place low = place_plus(origin, bounds.low), high = place_plus(origin, bounds.high);
  printf("triangles  %zu\n", model_count_triangles(&model));
  printf("meshes     %td\nobjects    %td\n", arrlen(model.meshes), arrlen(model.instances));
  printf("textures   %td\nlights     %td\n", arrlen(model.images), arrlen(model.lights));
  printf("bounds     %.7g,%.7g,%.7g to %.7g,%.7g,%.7g\n", low.at[0], low.at[1], low.at[2],
         high.at[0], high.at[1], high.at[2]);
  list_choices(&model);
  model_destroy(&model);
  return true;
}

static bool describe_back_end(const gl_context *gl) {
  gn_context_info info;
  if (!shadows_describe(gl, &info)) return false;
  printf("\nBack end: %s\n", backend_name(info.backend));
  printf("The CPU traces with %s on %u thread%s\n", info.instruction_set, info.threads,
         info.threads > 1 ? "s" : "");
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
  bool can_draw = (s->backend == GN_BACKEND_CPU ? headless_try_any : headless_open)(
      BEST_DEVICE, s->gl_level, &best);
  best.gl.backend = can_draw ? s->backend : GN_BACKEND_CPU;
  bool described = (can_draw || s->backend != GN_BACKEND_GL) && describe_back_end(&best.gl);
  headless_close(&best);
  return described && (can_draw || s->backend == GN_BACKEND_CPU);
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
