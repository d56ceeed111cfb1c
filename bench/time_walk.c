// Prints, as JSON, what each frame of the built-in scene `crowd` costs the library.
#include <cjson/cJSON.h>
#include <popt.h>
#include <stdio.h>

#include "commands/report.h"
#include "common/messages.h"
#include "crowd/gl_tap.h"
#include "crowd/walk.h"
#include "load/crowd.h"
#include "render/headless.h"

typedef struct request {
  int walkers, frames, width, height, skips_casters;
} request;

static bool parse(int argc, const char **argv, request *out) {
  *out = (request){CROWD_WALKERS, 1, 1280, 720};
  const struct poptOption options[] = {{"walkers", 0, POPT_ARG_INT, &out->walkers},
                                       {"frames", 0, POPT_ARG_INT, &out->frames},
                                       {"width", 0, POPT_ARG_INT, &out->width},
                                       {"height", 0, POPT_ARG_INT, &out->height},
                                       {"skip-casters", 0, POPT_ARG_NONE, &out->skips_casters},
                                       {0}};
  poptContext parser = poptGetContext(NULL, argc, argv, options, POPT_CONTEXT_NO_EXEC);
  bool parsed = poptGetNextOpt(parser) == -1 && !poptPeekArg(parser) && out->walkers >= 0 &&
                out->width > 0 && out->height > 0;
  if (!parsed) poptPrintUsage(parser, stderr, 0);
  poptFreeContext(parser);
  return parsed;
}

static bool measure(gl_context gl, const request *request, cJSON *report) {
  model model = {0};
  shot shot = {.width = request->width, .height = request->height};
  renderer renderer;
  gl.get_proc = gl_tap_open(gl.get_proc, request->skips_casters);
  host_style style = walk_build(request->walkers, &model, &shot);
  bool drawn = renderer_create(&gl, &model, style, &renderer);
  cJSON *frames = cJSON_AddArrayToObject(report, "frames");
  for (int i = 0; drawn && i < request->frames; i++) {
    crowd_cost cost;
    drawn = walk_draw(&renderer, &model, &shot, i, !i || !request->skips_casters, &cost);
    cJSON_AddItemToArray(frames, cost_describe(cost));
  }
  renderer_destroy(&renderer);
  model_destroy(&model);
  arrfree(shot.lights);
  return drawn;
}

int main(int argc, const char **argv) {
  request request;
  if (!parse(argc, argv, &request)) return BAD_USAGE;
  headless headless = {0};
  cJSON *report = cJSON_CreateObject();
  bool measured =
      headless_open(BEST_DEVICE, GN_GL_BEST, &headless) && measure(headless.gl, &request, report);
  headless_close(&headless);
  if (!measured) return cJSON_Delete(report), FAILED;
  report_print(report, true);
  return SUCCEEDED;
}
