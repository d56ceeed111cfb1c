#include "api/context.h"

#include <stddef.h>

const char *gn_result_name(gn_result result) {
  const diagnostic *found = gn_diagnostic_find(result);
  return found ? found->name : NULL;
}

const char *gn_result_advice(gn_result result) {
  const diagnostic *found = gn_diagnostic_find(result);
  return found ? found->advice : NULL;
}

static bool read_desc(const gn_context_desc *given, gn_context_desc *desc, host *host) {
  if (!given || given->struct_size < offsetof(gn_context_desc, max_gl_level)) return false;
  *host = (struct host){given->reallocate ? given->reallocate : gn_default_reallocate, given->log,
                        given->user, GN_OK};
  return READ_STRUCT(host, gn_context_desc, given, desc) &&
         REQUIRE(desc->get_proc, host, GN_ERROR_NULL_ARGUMENT, "get_proc is NULL") &&
         REQUIRE((unsigned)desc->max_gl_level <= GN_GL_43, host, GN_ERROR_BAD_VALUE,
                 "max_gl_level is %d", (int)desc->max_gl_level);
}

gn_context *gn_create(const gn_context_desc *desc) {
  gn_context_desc d;
  host host;
  gn_context *gn = read_desc(desc, &d, &host) ? NEW(&host, gn_context, 1) : NULL;
  if (!gn) return NULL;
  gn->host = host;
  gn->restores_state = !d.skip_state_restore;
  if (gn_device_create(&gn->device, &gn->host, d.get_proc, d.max_gl_level)) return gn;
  gn_free(&host, gn);
  return NULL;
}

void gn_destroy(gn_context *gn) {
  if (!gn || !gn_check_outside_callback(&gn->host)) return;
  FOR_EACH_LIVE (view, view, gn->views) gn_renderer_release_view(&gn->device, &gn->renderer, view);
  gn_pool_destroy(&gn->host, &gn->views);
  gn_renderer_destroy(&gn->device, &gn->renderer);
  gn_scene_destroy(&gn->device, &gn->scene);
  gn_device_destroy(&gn->device);
  host host = gn->host;
  gn_free(&host, gn);
}

gn_result gn_context_query(gn_context *gn, gn_context_info *info) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  gn_context_info value = {
      .gl_level = gn->device.level,
      .max_size = (uint32_t)gn->device.max_size,
      .max_lights = MAX_LIGHTS,
      .gpu_bytes = gn->device.bytes,
      .mesh_gpu_bytes = gn_scene_gpu_bytes(&gn->scene) + gn_renderer_mesh_bytes(&gn->renderer),
  };
  return outcome(gn, WRITE_STRUCT(&gn->host, gn_context_info, info, &value));
}

gn_result gn_last_error(const gn_context *gn) {
  return gn ? gn->host.last_error : GN_ERROR_NULL_ARGUMENT;
}
