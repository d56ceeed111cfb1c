// Prints, as JSON, what a crowd of casters costs: to make, and then in each frame.
#include <cjson/cJSON.h>
#include <popt.h>
#include <stdio.h>
#include <string.h>

#include "commands/report.h"
#include "commands/settings.h"
#include "crowd/crowd.h"
#include "render/headless.h"

typedef struct request {
  crowd_desc crowd;
  int frames;
} request;

static bool find_technique(const char *name, gn_technique *out) {
  for (*out = GN_TECHNIQUE_AUTO; name && *out <= GN_TECHNIQUE_VIRTUAL; ++*out)
    if (!strcmp(name, technique_name(*out))) return true;
  return false;
}

static bool is_sound(const request *r) {
  const crowd_desc *c = &r->crowd;
  return c->casters > 0 && c->movers >= 0 && c->movers <= c->casters && c->newcomers >= 0 &&
         c->width > 0 && c->height > 0 && (c->sides == 0 || c->sides >= 4);
}

static bool parse(int argc, const char **argv, request *out) {
  *out = (request){{.casters = 100, .width = 1280, .height = 720}, .frames = 1};
  crowd_desc *crowd = &out->crowd;
  int skips_casters = 0, has_own_meshes = 0;
  const struct poptOption options[] = {{"casters", 0, POPT_ARG_INT, &crowd->casters},
                                       {"movers", 0, POPT_ARG_INT, &crowd->movers},
                                       {"newcomers", 0, POPT_ARG_INT, &crowd->newcomers},
                                       {"sides", 0, POPT_ARG_INT, &crowd->sides},
                                       {"caster-size", 0, POPT_ARG_FLOAT, &crowd->size},
                                       {"frames", 0, POPT_ARG_INT, &out->frames},
                                       {"width", 0, POPT_ARG_INT, &crowd->width},
                                       {"height", 0, POPT_ARG_INT, &crowd->height},
                                       {"skip-casters", 0, POPT_ARG_NONE, &skips_casters},
                                       {"own-meshes", 0, POPT_ARG_NONE, &has_own_meshes},
                                       {0}};
  poptContext parser = poptGetContext(NULL, argc, argv, options, POPT_CONTEXT_NO_EXEC);
  poptSetOtherOptionHelp(parser, "TECHNIQUE");
  bool parsed = poptGetNextOpt(parser) == -1 &&
                find_technique(poptGetArg(parser), &crowd->technique) && is_sound(out);
  if (!parsed) poptPrintUsage(parser, stderr, 0);
  poptFreeContext(parser);
  crowd->skips_casters = skips_casters;
  crowd->has_own_meshes = has_own_meshes;
  return parsed;
}

static bool measure(const gl_context *gl, const request *request, cJSON *report) {
  crowd crowd;
  crowd_cost cost;
  bool drawn = crowd_open(gl, request->crowd, &crowd, &cost);
  cJSON_AddItemToObject(report, "making", cost_describe(cost));
  cJSON *frames = cJSON_AddArrayToObject(report, "frames");
  for (int i = 0; drawn && i < request->frames; i++) {
    drawn = crowd_draw(&crowd, &cost);
    cJSON_AddItemToArray(frames, cost_describe(cost));
  }
  cJSON_AddNumberToObject(report, "mesh_triangles", (double)crowd.mesh_triangles);
  cJSON_AddNumberToObject(report, "programs", gl_tap_read().programs);
  cJSON_AddNumberToObject(report, "programs_used", gl_tap_read().programs_used);
  crowd_close(&crowd);
  return drawn;
}

int main(int argc, const char **argv) {
  request request;
  if (!parse(argc, argv, &request)) return BAD_USAGE;
  headless headless = {0};
  cJSON *report = cJSON_CreateObject();
  bool measured =
      headless_open(BEST_DEVICE, GN_GL_BEST, &headless) && measure(&headless.gl, &request, report);
  headless_close(&headless);
  if (!measured) return cJSON_Delete(report), FAILED;
  report_print(report, true);
  return SUCCEEDED;
}
