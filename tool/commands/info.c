#include <stdio.h>

#include "commands/commands.h"
#include "commands/report.h"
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

static void find_corners(const model *model, place corners[2]) {
  place origin = model->instances->pose.origin;
  extent bounds = model_bound(model, origin);
  corners[0] = place_plus(origin, bounds.low);
  corners[1] = place_plus(origin, bounds.high);
}

static void print_scene(const model *model) {
  place corners[2];
  find_corners(model, corners);
  const double *low = corners[0].at, *high = corners[1].at;
  printf("triangles  %zu\n", model_count_triangles(model));
  printf("meshes     %td\nobjects    %td\n", arrlen(model->meshes), arrlen(model->instances));
  printf("textures   %td\nlights     %td\n", arrlen(model->images), arrlen(model->lights));
  printf("bounds     %.7g,%.7g,%.7g to %.7g,%.7g,%.7g\n", low[0], low[1], low[2], high[0], high[1],
         high[2]);
  list_choices(model);
}

static void add_scene(cJSON *report, const model *model) {
  place corners[2];
  find_corners(model, corners);
  report_figure(report, "triangles", (double)model_count_triangles(model));
  report_figure(report, "meshes", (double)arrlen(model->meshes));
  report_figure(report, "objects", (double)arrlen(model->instances));
  report_figure(report, "textures", (double)arrlen(model->images));
  report_figure(report, "lights", (double)arrlen(model->lights));
  cJSON *bounds = cJSON_AddArrayToObject(report, "bounds");
  for (int i = 0; i < 2; i++)
    cJSON_AddItemToArray(bounds, cJSON_CreateDoubleArray(corners[i].at, 3));
}

static void print_sun(const site *site, sun_position sun) {
  vec3s way = sun_direction(site, sun, VEC3(0, 1, 0));
  printf("azimuth    %.3f°, clockwise from north\n", sun.azimuth);
  printf("elevation  %.3f°%s\n", sun.elevation, sun_is_up(sun) ? "" : ", below the horizon");
  if (sun_is_up(sun))
    printf("as a flag  --sun %.5f,%.5f,%.5f,angle=%.3f\n", way.x, way.y, way.z, sun.diameter);
}

static void add_sun(cJSON *report, sun_position sun) {
  report_figure(report, "sun_azimuth", sun.azimuth);
  report_figure(report, "sun_elevation", sun.elevation);
  report_figure(report, "sun_diameter", sun.diameter);
  cJSON_AddBoolToObject(report, "sun_below_horizon", !sun_is_up(sun));
}

static bool describe_scene_and_sun(const settings *s) {
  model model = {0};
  if (s->scene && !model_load(s->scene, &model)) return false;
  sun_position sun = sun_position_at(&s->site, s->moment.time);
  if (s->json) {
    cJSON *report = cJSON_CreateObject();
    if (s->scene) add_scene(report, &model);
    if (s->has_place) add_sun(report, sun);
    report_print(report, true);
  } else {
    if (s->scene) print_scene(&model);
    if (s->has_place) print_sun(&s->site, sun);
  }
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
  if (s->scene || s->has_place) return describe_scene_and_sun(s);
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
    "[SCENE] [flags]",
    "List the built-in scenes and this machine's devices, or describe a scene or the sun",
    "  gnomon info\n"
    "  gnomon info model.glb\n"
    "  gnomon info --place 48.21,16.37 --date 2026-06-21T14:00+02:00 --json\n",
    INFO,
    run,
};
