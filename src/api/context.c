#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "api/gl_side.h"
#include "base/workers.h"

// With no GL: the largest frame, and the sub-pixel grid of nearly every rasteriser.
enum { MAX_SIZE_IN_MEMORY = 16384, USUAL_SUBPIXELS = 256 };

typedef struct token {
  char text[32];
} token;

const char *gn_result_name(gn_result result) {
  const diagnostic *found = gn_diagnostic_find(result);
  return found ? found->name : NULL;
}

const char *gn_result_advice(gn_result result) {
  const diagnostic *found = gn_diagnostic_find(result);
  return found ? found->advice : NULL;
}

// In lower case and without spaces; empty if it is not set, or is "auto".
static token read_environment(const char *name) {
  const char *value = getenv(name);
  token token = {0};
  if (value) sscanf(value, "%31s", token.text);
  for (char *c = token.text; *c; c++) *c = (char)tolower((unsigned char)*c);
  return strcmp(token.text, "auto") ? token : (struct token){0};
}

static bool override_backend(host *host, gn_backend *backend) {
  token token = read_environment("GNOMON_BACKEND");
  if (*backend || !*token.text) return true;
  if (!strcmp(token.text, "gl")) *backend = GN_BACKEND_GL;
  if (!strcmp(token.text, "cpu")) *backend = GN_BACKEND_CPU;
  return REQUIRE(*backend, host, GN_ERROR_BAD_VALUE, "GNOMON_BACKEND is \"%s\", and not gl or cpu",
                 token.text);
}

static bool choose_kernel(gn_context *gn) {
  token token = read_environment("GNOMON_SIMD");
  gn->tracer.kernel = gn_find_kernel(*token.text ? token.text : NULL);
  return REQUIRE(gn->tracer.kernel, &gn->host, GN_ERROR_BAD_VALUE,
                 "GNOMON_SIMD is \"%s\", which this machine does not run", token.text);
}

static bool read_desc(const gn_context_desc *given, gn_context_desc *desc, host *host) {
  if (!given || given->struct_size < offsetof(gn_context_desc, max_gl_level)) return false;
  *host = (struct host){given->reallocate ? given->reallocate : gn_default_reallocate, given->log,
                        given->user, GN_OK};
  return READ_STRUCT(host, gn_context_desc, given, desc) &&
         REQUIRE((unsigned)desc->backend <= GN_BACKEND_CPU, host, GN_ERROR_BAD_VALUE,
                 "backend is %d", (int)desc->backend) &&
         REQUIRE(desc->get_proc || desc->backend == GN_BACKEND_CPU, host, GN_ERROR_NULL_ARGUMENT,
                 "get_proc is NULL, and backend is not GN_BACKEND_CPU") &&
         override_backend(host, &desc->backend) &&
         REQUIRE(desc->threads <= MAX_THREADS, host, GN_ERROR_BAD_VALUE, "threads is %u",
                 desc->threads) &&
         REQUIRE((unsigned)desc->max_gl_level <= GN_GL_43, host, GN_ERROR_BAD_VALUE,
                 "max_gl_level is %d", (int)desc->max_gl_level);
}

static bool open_back_ends(gn_context *gn, const gn_context_desc *d) {
  bool is_software = false;
  gn->max_size = MAX_SIZE_IN_MEMORY;
  gn->snap_pixels = 1.0 / USUAL_SUBPIXELS;
  if (!choose_kernel(gn) || !gn_workers_create(&gn->host, d->threads, d->run_tasks) ||
      (d->get_proc && !gn_gl_open(gn, d, &is_software)))
    return false;
  bool prefers_cpu = is_software && gn->policy.level != GN_GL_ES3 && d->max_gl_level == GN_GL_BEST;
  gn->policy.backend = d->backend;
  if (!d->backend) gn->policy.backend = prefers_cpu ? GN_BACKEND_CPU : GN_BACKEND_GL;
  return true;
}

gn_context *gn_create(const gn_context_desc *desc) {
  gn_context_desc d;
  host host;
  gn_context *gn = read_desc(desc, &d, &host) ? NEW(&host, gn_context, 1) : NULL;
  if (!gn) return NULL;
  gn->host = host;
  if (open_back_ends(gn, &d)) return gn;
  gn_destroy(gn);
  return NULL;
}

void gn_release_contents(gn_context *gn) {
  FOR_EACH_LIVE (api_view, view, gn->views) gn_release_view(gn, view);
  FOR_EACH_LIVE (mesh, mesh, gn->scene.meshes) gn_release_mesh(gn, mesh);
  gn_pool_destroy(&gn->host, &gn->views);
  gn_scene_destroy(&gn->host, &gn->scene);
  gn_tracer_destroy(&gn->host, &gn->tracer);
}

void gn_destroy(gn_context *gn) {
  if (!gn || !gn_check_outside_callback(&gn->host)) return;
  gn_release_contents(gn);
  if (gn->gl) gn_gl_close(gn);
  gn_workers_destroy(&gn->host);
  host host = gn->host;
  gn_free(&host, gn);
}

gn_result gn_context_query(gn_context *gn, gn_context_info *info) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  gn_context_info value = {
      .gl_level = gn->policy.level,
      .max_size = gn->max_size,
      .max_lights = MAX_LIGHTS,
      .backend = gn->policy.backend,
      .threads = gn_count_threads(&gn->host),
      .instruction_set = gn->tracer.kernel->name,
  };
  if (gn->gl) gn_gl_describe(gn, &value);
  return outcome(gn, WRITE_STRUCT(&gn->host, gn_context_info, info, &value));
}

gn_result gn_last_error(const gn_context *gn) {
  return gn ? gn->host.last_error : GN_ERROR_NULL_ARGUMENT;
}
