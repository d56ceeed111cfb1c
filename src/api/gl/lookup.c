#include "shadow/broad/lookup.h"

#include "api/gl/gl_context.h"

static bool check_program(gn_context *gn, GLuint program) {
  const gl_functions *gl = &gn->gl->device.gl;
  GLint linked = 0;
  if (gl->IsProgram(program)) gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
  return REQUIRE(linked, &gn->host, GN_ERROR_BAD_PROGRAM, "%u is no linked program", program) &&
         REQUIRE(gl->GetUniformLocation(program, "gn_table") >= 0, &gn->host, GN_ERROR_BAD_PROGRAM,
                 "The program does not use gn_shadow's result");
}

static bool check_desc(gn_context *gn, const gn_lookup_desc *d) {
  GLint units = 0;
  gn->gl->device.gl.GetIntegerv(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, &units);
  if (!REQUIRE(d->lights && d->light_count, &gn->host, GN_ERROR_NULL_ARGUMENT,
               "There are no lights") ||
      !REQUIRE(d->light_count <= MAX_LIGHTS, &gn->host, GN_ERROR_TOO_LARGE, "light_count is %u",
               d->light_count) ||
      !REQUIRE(d->texture_unit <= (uint32_t)units - GN_LOOKUP_TEXTURE_UNITS, &gn->host,
               GN_ERROR_BAD_VALUE, "texture_unit is %u, and GL has %d units", d->texture_unit,
               units))
    return false;
  for (uint32_t i = 0; i < d->light_count; i++)
    if (!gn_look_up(&gn->host, &gn->scene.lights, "light", d->lights[i].id)) return false;
  return check_program(gn, d->program);
}

static bool write_table(gn_context *gn, lookup lookup, const gn_lookup_desc *d) {
  saved_state saved;
  gn_enter_gl(gn, &saved);
  return gn_leave_gl(gn, gn_write_lookup_table(lookup, d->lights, d->light_count));
}

static void bind(lookup lookup, const gn_lookup_desc *d) {
  const gl_functions *gl = &lookup.device->gl;
  const char *const samplers[GN_LOOKUP_TEXTURE_UNITS] = {LOOKUP_TEXTURES};
  GLint active_unit = 0;
  gl->GetIntegerv(GL_ACTIVE_TEXTURE, &active_unit);
  gn_bind_lookup_textures(lookup, (int)d->texture_unit);
  gl->ActiveTexture((GLenum)active_unit);
  gl->UseProgram(d->program);
  for (int i = 0; i < GN_LOOKUP_TEXTURE_UNITS; i++)
    gl->Uniform1i(gl->GetUniformLocation(d->program, samplers[i]), (int)d->texture_unit + i);
}

gn_result gn_bind_lookup(gn_context *gn, gn_view view, const gn_lookup_desc *desc) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  gn_lookup_desc d;
  const api_view *found = gn_find_gl_view(gn, view);
  if (!found) return gn->host.last_error;
  lookup lookup = {&gn->gl->device, &gn->gl->renderer.broad, &gn->scene, found->drawn};
  if (!READ_STRUCT(&gn->host, gn_lookup_desc, desc, &d) ||
      !REQUIRE(lookup.view->is_finished && lookup.view->desc.output != GN_OUTPUT_MASKS, &gn->host,
               GN_ERROR_NO_LOOKUP, "The view's latest frame has no broad maps") ||
      !gn_check_context(&gn->gl->device) || !check_desc(gn, &d) || !write_table(gn, lookup, &d))
    return gn->host.last_error;
  bind(lookup, &d);
  return GN_OK;
}
