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

static bool add_stage(const gpu *gpu, const linked_program *program, GLenum stage,
                      const char *text) {
  const gl_functions *gl = gl_of(gpu);
  prelude prelude = prelude_for(gpu, program);
  GLuint shader = gl->CreateShader(stage);
  gl->ShaderSource(shader, 2, (const char *[]){prelude.text, text}, NULL);
  gl->CompileShader(shader);
  GLint compiled = 0;
  char log[512] = "";
  gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
  gl->AttachShader(program->name, shader);
  gl->DeleteShader(shader);
  return REQUIRE(compiled, gpu->host, GN_ERROR_GL_FAILED, "The shader \"%s\" did not compile: %s",
                 program->shader->name, log);
}

static bool link(const gpu *gpu, const linked_program *program) {
  const gl_functions *gl = gl_of(gpu);
  const shader *s = program->shader;
  if (s->compute ? !add_stage(gpu, program, GL_COMPUTE_SHADER, s->compute)
                 : !add_stage(gpu, program, GL_VERTEX_SHADER, s->vertex) ||
                       !add_stage(gpu, program, GL_FRAGMENT_SHADER, s->fragment))
    return false;
  GLint linked = 0;
  char log[512] = "";
  gl->LinkProgram(program->name);
  gl->GetProgramiv(program->name, GL_LINK_STATUS, &linked);
  gl->GetProgramInfoLog(program->name, sizeof log, NULL, log);
  return REQUIRE(linked, gpu->host, GN_ERROR_GL_FAILED, "The shader \"%s\" did not link: %s",
                 s->name, log);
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

bool gn_use_program(gpu *gpu, const shader *shader, unsigned options) {
  gl_device *device = gpu->device;
  FOR_EACH (const linked_program, known, device->programs) {
    if (known->shader != shader || known->options != options) continue;
    make_current(device, known->name);
    return true;
  }
  linked_program program = {shader, options, device->gl.CreateProgram()};
  if (!link(gpu, &program) || !APPEND(gpu->host, device->programs, program)) {
    device->gl.DeleteProgram(program.name);
    return false;
  }
  gn_label(gpu, GL_PROGRAM, program.name, shader->name);
  make_current(device, program.name);
  assign_bindings(&device->gl, &program);
  return true;
}
