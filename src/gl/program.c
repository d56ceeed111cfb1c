#include "gl/program.h"

#include <stdio.h>

#include "base/diagnostics.h"

static const char *const BLOCK_NAMES[BLOCK_COUNT] = {"Camera", "Light", "Pass", "Sections"};

static const char DESKTOP_VERSION[] = "#version 330 core\n";
static const char VERSION_43[] = "#version 430 core\n";
static const char ES_VERSION[] =
    "#version 300 es\n"
    "precision highp float; precision highp int; precision highp sampler2D;\n";

static bool add_shader(const device *device, const linked_program *program, GLenum stage,
                       const char *text) {
  const gl_functions *gl = &device->gl;
  const program_source *source = program->source;
  char defines[MAX_OPTIONS][64];
  const char *parts[MAX_OPTIONS + 2] = {gl->is_es ? ES_VERSION : DESKTOP_VERSION};
  if (device->level == GN_GL_43) parts[0] = VERSION_43;
  int count = 1;
  for (int i = 0; i < MAX_OPTIONS && source->options[i]; i++) {
    snprintf(defines[i], sizeof defines[i], "#define %s %u\n", source->options[i],
             program->options >> i & 1);
    parts[count++] = defines[i];
  }
  parts[count++] = text;

  GLuint shader = gl->CreateShader(stage);
  gl->ShaderSource(shader, count, parts, NULL);
  gl->CompileShader(shader);
  GLint compiled = 0;
  char log[512] = "";
  gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
  gl->AttachShader(program->name, shader);
  gl->DeleteShader(shader);
  return REQUIRE(compiled, device->host, GN_ERROR_GL_FAILED, "A shader did not compile: %s", log);
}

static bool link(const device *device, const linked_program *program) {
  const program_source *source = program->source;
  if (source->compute ? !add_shader(device, program, GL_COMPUTE_SHADER, source->compute)
                      : !add_shader(device, program, GL_VERTEX_SHADER, source->vertex) ||
                            !add_shader(device, program, GL_FRAGMENT_SHADER, source->fragment))
    return false;
  GLint linked = 0;
  char log[512] = "";
  device->gl.LinkProgram(program->name);
  device->gl.GetProgramiv(program->name, GL_LINK_STATUS, &linked);
  device->gl.GetProgramInfoLog(program->name, sizeof log, NULL, log);
  return REQUIRE(linked, device->host, GN_ERROR_GL_FAILED, "A program did not link: %s", log);
}

// GLSL 3.30 cannot state bindings itself.
static void assign_bindings(const gl_functions *gl, const linked_program *program) {
  for (GLuint binding = 0; binding < BLOCK_COUNT; binding++) {
    GLuint block = gl->GetUniformBlockIndex(program->name, BLOCK_NAMES[binding]);
    if (block != GL_INVALID_INDEX) gl->UniformBlockBinding(program->name, block, binding);
  }
  for (int unit = 0; unit < TEXTURE_UNITS; unit++) {
    const char *sampler = program->source->textures[unit];
    if (sampler) gl->Uniform1i(gl->GetUniformLocation(program->name, sampler), unit);
  }
}

bool gn_use_program(device *device, const program_source *source, unsigned options) {
  const gl_functions *gl = &device->gl;
  FOR_EACH (const linked_program, known, device->programs) {
    if (known->source != source || known->options != options) continue;
    gl->UseProgram(known->name);
    return true;
  }
  linked_program program = {source, options, gl->CreateProgram()};
  if (!link(device, &program) || !APPEND(device->host, device->programs, program)) {
    gl->DeleteProgram(program.name);
    return false;
  }
  gl->UseProgram(program.name);
  assign_bindings(gl, &program);
  return true;
}
