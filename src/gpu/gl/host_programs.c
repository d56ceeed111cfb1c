// The host's programs that read the lookup. What GL says of them is kept, so that binding one asks
// nothing.
#include "base/diagnostics.h"
#include "gpu/gl/device.h"

// Returns whether it is linked.
static bool locate_uniforms(const gl_functions *gl, host_program *program) {
  GLint linked = 0;
  if (gl->IsProgram(program->name)) gl->GetProgramiv(program->name, GL_LINK_STATUS, &linked);
  for (int i = 0; i < HOST_UNIFORMS; i++)
    program->locations[i] =
        linked ? gl->GetUniformLocation(program->name, program->uniforms[i]) : -1;
  return linked;
}

static bool learn(gpu *gpu, host_program *program) {
  return gn_check_context(gpu) &&
         REQUIRE(locate_uniforms(gl_of(gpu), program), gpu->host, GN_ERROR_BAD_PROGRAM,
                 "%u is no linked program", program->name) &&
         REQUIRE(program->locations[0] >= 0, gpu->host, GN_ERROR_BAD_PROGRAM,
                 "The program does not use gn_shadow's result");
}

static host_program *find_or_add(gpu *gpu, const host_binding *binding) {
  gl_device *device = gpu->device;
  FOR_EACH (host_program, known, device->host_programs)
    if (known->name == binding->program) return known;
  host_program added = {binding->program, binding->uniforms, {-1}};
  if (!APPEND(gpu->host, device->host_programs, added)) return NULL;
  return &device->host_programs.items[device->host_programs.count - 1];
}

const host_program *gn_find_host_program(gpu *gpu, const host_binding *binding) {
  int units = gpu->device->texture_units;
  if (!REQUIRE(binding->first_unit <= (uint32_t)(units - GN_LOOKUP_TEXTURE_UNITS), gpu->host,
               GN_ERROR_BAD_VALUE, "texture_unit is %u, and GL has %d units", binding->first_unit,
               units))
    return NULL;
  host_program *program = find_or_add(gpu, binding);
  if (!program) return NULL;
  bool is_known = program->locations[0] >= 0 && !binding->is_relinked && !gpu->device->is_lost;
  program->idle_reviews = 0;
  return is_known || learn(gpu, program) ? program : NULL;
}

// Those that are gone are forgotten, and so are those that have long been out of use.
void gn_review_host_programs(gpu *gpu) {
  enum { MOST_IDLE_REVIEWS = 16 };
  gl_device *device = gpu->device;
  if (!device->restores_state) return;
  size_t kept = 0;
  FOR_EACH (host_program, program, device->host_programs)
    if (program->idle_reviews++ < MOST_IDLE_REVIEWS && locate_uniforms(&device->gl, program))
      device->host_programs.items[kept++] = *program;
  device->host_programs.count = kept;
}

static void bind_unit_by_unit(const gl_device *device, const host_binding *binding) {
  const gl_functions *gl = &device->gl;
  GLint active_unit = GL_TEXTURE0;
  if (device->restores_state) gl->GetIntegerv(GL_ACTIVE_TEXTURE, &active_unit);
  for (GLuint i = 0; i < GN_LOOKUP_TEXTURE_UNITS; i++) {
    gl->ActiveTexture(GL_TEXTURE0 + binding->first_unit + i);
    gl->BindTexture(gn_texture_target(binding->textures[i]), binding->textures[i]->name);
  }
  gl->ActiveTexture((GLenum)active_unit);
}

void gn_bind_for_host(gpu *gpu, const host_program *program, const host_binding *binding) {
  const gl_functions *gl = gl_of(gpu);
  GLuint names[GN_LOOKUP_TEXTURE_UNITS];
  gl->UseProgram(program->name);
  for (GLuint i = 0; i < GN_LOOKUP_TEXTURE_UNITS; i++) {
    names[i] = binding->textures[i]->name;
    gl->BindSampler(binding->first_unit + i, gpu->device->nearest_sampler);
    gl->Uniform1i(program->locations[i], (GLint)(binding->first_unit + i));
  }
  gl->Uniform4uiv(program->locations[GN_LOOKUP_TEXTURE_UNITS], binding->vector_count,
                  binding->words);
  if (gl->BindTextures)
    gl->BindTextures(binding->first_unit, GN_LOOKUP_TEXTURE_UNITS, names);
  else
    bind_unit_by_unit(gpu->device, binding);
}
