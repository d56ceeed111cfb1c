#include "gl/device.h"

#include <string.h>

#include "base/diagnostics.h"
#include "gl/buffer.h"

// GL keeps one flag for each kind of error; a lost context can report for ever.
enum { MAX_PENDING_ERRORS = 8 };

static gn_gl_level choose_level(const gl_functions *gl, gn_gl_level cap) {
  gn_gl_level best = gl->version >= 43 ? GN_GL_43 : GN_GL_33;
  if (gl->is_es) best = GN_GL_ES3;
  return cap != GN_GL_BEST && cap < best ? cap : best;
}

static void set_up_sampler(const gl_functions *gl, GLuint sampler, GLint filter, gn_wrap u,
                           gn_wrap v) {
  static const GLint MODES[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
  gl->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, filter);
  gl->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filter);
  gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, MODES[u]);
  gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, MODES[v]);
}

bool gn_device_create(device *device, host *host, gn_loader get_proc, gn_gl_level cap) {
  *device = (struct device){.host = host};
  if (!gn_gl_load(host, get_proc, &device->gl)) return false;
  const gl_functions *gl = &device->gl;
  device->level = choose_level(gl, cap);
  gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &device->max_size);
  gl->GetIntegerv(GL_SUBPIXEL_BITS, &device->subpixel_bits);
  gl->GenVertexArrays(1, &device->no_vertices);
  gl->GenSamplers(SAMPLING_COUNT, device->samplers);
  set_up_sampler(gl, device->samplers[SAMPLE_TEXELS], GL_NEAREST, GN_WRAP_CLAMP, GN_WRAP_CLAMP);
  set_up_sampler(gl, device->samplers[SAMPLE_BILINEAR], GL_LINEAR, GN_WRAP_CLAMP, GN_WRAP_CLAMP);
  for (int i = 0; i < SAMPLING_COUNT - SAMPLE_WRAPPED; i++)
    set_up_sampler(gl, device->samplers[SAMPLE_WRAPPED + i], GL_LINEAR, (gn_wrap)(i % 3),
                   (gn_wrap)(i / 3));
  return true;
}

void gn_device_destroy(device *device) {
  const gl_functions *gl = &device->gl;
  FOR_EACH (linked_program, program, device->programs) gl->DeleteProgram(program->name);
  gn_free(device->host, device->programs.items);
  for (int i = 0; i < BLOCK_COUNT; i++) gn_buffer_destroy(device, &device->blocks[i]);
  gl->DeleteSamplers(SAMPLING_COUNT, device->samplers);
  gl->DeleteVertexArrays(1, &device->no_vertices);
}

// The names are found within those of layers too, such as zink's and ANGLE's.
bool gn_device_is_software(const device *device) {
  static const char *const NAMES[] = {
      "llvmpipe",           "softpipe",          "SWR",
      "SwiftShader",        "Software Renderer", "Software Rasterizer",
      "Basic Render Driver"};
  const char *renderer = (const char *)device->gl.GetString(GL_RENDERER);
  for (size_t i = 0; renderer && i < COUNT_OF(NAMES); i++)
    if (strstr(renderer, NAMES[i])) return true;
  return false;
}

// GL may tell of a reset only once. With no context current, it has no version.
bool gn_check_context(device *device) {
  const gl_functions *gl = &device->gl;
  device->is_lost |= gl->GetGraphicsResetStatus && gl->GetGraphicsResetStatus() != GL_NO_ERROR;
  return REQUIRE(!device->is_lost, device->host, GN_ERROR_CONTEXT_LOST, "The GPU was reset") &&
         REQUIRE(gl->GetString(GL_VERSION), device->host, GN_ERROR_CONTEXT_LOST,
                 "The GL context is gone, or is not current on this thread");
}

bool gn_take_gl_errors(device *device) {
  bool lacked_memory = false;
  for (int i = 0; i < MAX_PENDING_ERRORS; i++) {
    GLenum error = device->gl.GetError();
    if (error == GL_NO_ERROR) break;
    lacked_memory |= error == GL_OUT_OF_MEMORY;
    device->is_lost |= error == GL_CONTEXT_LOST;
  }
  return lacked_memory;
}

bool gn_device_had_memory(device *device, const char *what, size_t bytes) {
  bool had_memory = !gn_take_gl_errors(device);
  return gn_check_context(device) &&
         REQUIRE(had_memory, device->host, GN_ERROR_OUT_OF_MEMORY,
                 "The GPU has no room for a %s of %zu bytes", what, bytes);
}
