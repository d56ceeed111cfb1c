#include <stdio.h>

#include "base/diagnostics.h"
#include "gpu/gl/device.h"

static const char *const BLOCK_NAMES[BLOCK_COUNT] = {"Camera", "Light", "Pass"};

typedef struct prelude {
  char text[1024];
} prelude;

static const char *version_of(const gpu *gpu) {
  if (!gl_of(gpu)->is_es)
    return gpu->limits.level == GN_GL_43 ? "#version 430 core\n" : "#version 330 core\n";
  return gpu->limits.has_clip_distances
             ? "#version 300 es\n#extension GL_EXT_clip_cull_distance : enable\n"
             : "#version 300 es\n";
}

static prelude prelude_for(const gpu *gpu, const linked_program *program) {
  prelude p;
  size_t used = (size_t)snprintf(
      p.text, sizeof p.text, "%s%s#define ARRAY_BITS %d\n", version_of(gpu),
      gl_of(gpu)->is_es ? "precision highp float; precision highp int; precision highp sampler2D;\n"
                        : "",
      gpu->limits.array_bits);
  for (int i = 0; i < MAX_OPTIONS && program->shader->options[i]; i++)
    used += (size_t)snprintf(p.text + used, sizeof p.text - used, "#define %s %u\n",
                             program->shader->options[i], program->options >> i & 1);
  return p;
}

static GLuint add_stage(const gpu *gpu, const linked_program *program, GLenum stage,
                        const char *text) {
  const gl_functions *gl = gl_of(gpu);
  prelude prelude = prelude_for(gpu, program);
  GLuint shader = gl->CreateShader(stage);
  gl->ShaderSource(shader, 2, (const char *[]){prelude.text, text}, NULL);
  gl->CompileShader(shader);
  gl->AttachShader(program->name, shader);
  return shader;
}

// It asks nothing, so the driver may go on in threads of its own.
static void start_linking(const gpu *gpu, linked_program *program) {
  const shader *s = program->shader;
  program->name = gl_of(gpu)->CreateProgram();
  program->stages[0] = s->compute ? add_stage(gpu, program, GL_COMPUTE_SHADER, s->compute)
                                  : add_stage(gpu, program, GL_VERTEX_SHADER, s->vertex);
  if (!s->compute) program->stages[1] = add_stage(gpu, program, GL_FRAGMENT_SHADER, s->fragment);
  gl_of(gpu)->LinkProgram(program->name);
}

static bool check_link(const gpu *gpu, const linked_program *program) {
  const gl_functions *gl = gl_of(gpu);
  GLint succeeded = 0;
  char log[512] = "";
  gl->GetProgramiv(program->name, GL_LINK_STATUS, &succeeded);
  if (succeeded) return true;
  for (size_t i = 0; i < COUNT_OF(program->stages) && program->stages[i]; i++) {
    gl->GetShaderiv(program->stages[i], GL_COMPILE_STATUS, &succeeded);
    gl->GetShaderInfoLog(program->stages[i], sizeof log, NULL, log);
    if (!succeeded)
      return FAIL(gpu->host, GN_ERROR_GL_FAILED, "The shader \"%s\" did not compile: %s",
                  program->shader->name, log);
  }
  gl->GetProgramInfoLog(program->name, sizeof log, NULL, log);
  return FAIL(gpu->host, GN_ERROR_GL_FAILED, "The shader \"%s\" did not link: %s",
              program->shader->name, log);
}

static void delete_stages(const gl_functions *gl, linked_program *program) {
  for (size_t i = 0; i < COUNT_OF(program->stages); i++) {
    if (program->stages[i]) gl->DeleteShader(program->stages[i]);
    program->stages[i] = 0;
  }
}

void gn_program_destroy(const gl_functions *gl, linked_program *program) {
  delete_stages(gl, program);
  gl->DeleteProgram(program->name);
}

// GLSL 3.30 cannot state bindings itself.
static void assign_bindings(const gl_functions *gl, const linked_program *program) {
  for (GLuint binding = 0; binding < BLOCK_COUNT; binding++) {
    GLuint block = gl->GetUniformBlockIndex(program->name, BLOCK_NAMES[binding]);
    if (block != GL_INVALID_INDEX) gl->UniformBlockBinding(program->name, block, binding);
  }
  for (int unit = 0; unit < TEXTURE_UNITS; unit++) {
    const char *sampler = program->shader->textures[unit];
    if (sampler) gl->Uniform1i(gl->GetUniformLocation(program->name, sampler), unit);
  }
}

static void make_current(gl_device *device, GLuint program) {
  if (device->bindings.program != program) device->gl.UseProgram(program);
  device->bindings.program = program;
}

linked_program *gn_start_program(gpu *gpu, const shader *shader, unsigned options) {
  gl_device *device = gpu->device;
  FOR_EACH (linked_program, known, device->programs)
    if (known->shader == shader && known->options == options) return known;
  if (!APPEND(gpu->host, device->programs, ((linked_program){shader, options}))) return NULL;
  linked_program *added = &device->programs.items[device->programs.count - 1];
  start_linking(gpu, added);
  return added;
}

// One that has failed leaves the list, and the last takes its place.
static bool finish_linking(gpu *gpu, linked_program *program) {
  gl_device *device = gpu->device;
  if (!program->stages[0]) return true;
  if (!check_link(gpu, program)) {
    gn_program_destroy(&device->gl, program);
    *program = device->programs.items[--device->programs.count];
    return false;
  }
  delete_stages(&device->gl, program);
  gn_label(gpu, GL_PROGRAM, program->name, program->shader->name);
  make_current(device, program->name);
  assign_bindings(&device->gl, program);
  return true;
}

bool gn_finish_programs(gpu *gpu) {
  FOR_EACH (linked_program, program, gpu->device->programs)
    if (!finish_linking(gpu, program)) return false;
  return true;
}

bool gn_use_program(gpu *gpu, const shader *shader, unsigned options) {
  linked_program *program = gn_start_program(gpu, shader, options);
  if (!program || !finish_linking(gpu, program)) return false;
  make_current(gpu->device, program->name);
  return true;
}
