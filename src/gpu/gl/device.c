#include "gpu/gl/device.h"

#include <stdio.h>
#include <string.h>

#include "base/diagnostics.h"

// GL keeps one flag for each kind of error; a lost context can report for ever.
enum { MAX_PENDING_ERRORS = 8 };

// An array's rows are allocated whole, so they are no longer than a small scene needs.
enum { MOST_ARRAY_BITS = 13 };

// The names are found within those of layers too, such as zink's and ANGLE's.
static bool is_software(const gl_functions *gl) {
  static const char *const NAMES[] = {
      "llvmpipe",           "softpipe",          "SWR",
      "SwiftShader",        "Software Renderer", "Software Rasterizer",
      "Basic Render Driver"};
  const char *renderer = (const char *)gl->GetString(GL_RENDERER);
  for (size_t i = 0; renderer && i < COUNT_OF(NAMES); i++)
    if (strstr(renderer, NAMES[i])) return true;
  return false;
}

// A cap also rules out ES's extensions.
static gpu_limits find_limits(const gl_functions *gl, gn_gl_level cap) {
  gn_gl_level best = gl->version >= 43 ? GN_GL_43 : GN_GL_33;
  if (gl->is_es) best = GN_GL_ES3;
  gpu_limits limits = {cap != GN_GL_BEST && cap < best ? cap : best, .is_software = is_software(gl),
                       .reads_depth = !gl->is_es, .reads_samples = !gl->is_es};
  limits.blends_floats = limits.level != GN_GL_ES3;
  bool goes_past_es = limits.level != GN_GL_ES3 || cap == GN_GL_BEST;
  limits.has_depth_clamp = goes_past_es && gl->has_depth_clamp;
  limits.has_clip_distances = goes_past_es && gl->has_clip_distances;
  limits.has_clip_control =
      goes_past_es && gl->ClipControl && !gl->is_es;  // WebGL cannot flip depth.
  gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &limits.max_size);
  gl->GetIntegerv(GL_SUBPIXEL_BITS, &limits.subpixel_bits);
  limits.array_bits = (int)lesser(ilogb(limits.max_size), MOST_ARRAY_BITS);
  return limits;
}

static bool has_debug_output(const gl_functions *gl) {
  return gl->PushDebugGroup && gl->IsEnabled(GL_DEBUG_OUTPUT);
}

bool gn_gpu_open(gpu *gpu, host *host, const gn_context_desc *desc) {
  *gpu = (struct gpu){host, .commands = NEW(host, gpu_commands, 1)};
  gl_device *device = gpu->device = gpu->commands ? NEW(host, gl_device, 1) : NULL;
  if (!device || !gn_gl_load(host, desc->get_proc, &device->gl)) {
    gn_free(host, gpu->commands);
    gn_free(host, device);
    return false;
  }
  const gl_functions *gl = &device->gl;
  gpu->limits = find_limits(gl, desc->max_gl_level);
  device->restores_state = !desc->skip_state_restore;
  device->has_debug_output = has_debug_output(gl);
  device->guard.gl = gl;
  gl->GetIntegerv(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, &device->texture_units);
  gl->GenSamplers(1, &device->nearest_sampler);
  gl->SamplerParameteri(device->nearest_sampler, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  gl->SamplerParameteri(device->nearest_sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  return true;
}

void gn_gpu_close(gpu *gpu) {
  gl_device *device = gpu->device;
  const gl_functions *gl = &device->gl;
  FOR_EACH (linked_program, program, device->programs) gn_program_destroy(gl, program);
  for (int i = 0; i <= MAX_ATTRIBUTES; i++) gl->DeleteVertexArrays(2, device->vertex_arrays[i]);
  gl->DeleteFramebuffers(1, &device->probe_framebuffer);
  gl->DeleteSamplers(1, &device->nearest_sampler);
  gn_buffer_destroy(gpu, &device->stream);
  gn_commands_destroy(gpu->host, gpu->commands);
  gn_free(gpu->host, device->programs.items);
  gn_free(gpu->host, device->host_programs.items);
  gn_free(gpu->host, device->framebuffers.items);
  gn_free(gpu->host, gpu->commands);
  gn_free(gpu->host, device);
}

// Under skip_state_restore nothing is asked of GL, so a lost context shows only when a call fails.
bool gn_gpu_enter(gpu *gpu) {
  gl_device *device = gpu->device;
  if ((device->restores_state || device->is_lost) && !gn_check_context(gpu)) return false;
  if (device->restores_state) device->has_debug_output = has_debug_output(&device->gl);
  gn_state_enter(&device->guard, device->restores_state);
  device->pipeline = (pipeline){0};
  device->bindings = (known_bindings){0};
  device->viewport = device->scissor = (rect){0};
  device->framebuffer = 0;
  return true;
}

// A context that is lost during a call makes it fail in some other way first.
bool gn_gpu_leave(gpu *gpu, bool succeeded) {
  gn_commands_clear(gpu->commands);
  gpu->commands->stopwatch = NULL;
  gpu->commands->notes = NULL;
  gn_state_leave(&gpu->device->guard);
  if (!succeeded && gpu->host->last_error != GN_ERROR_CONTEXT_LOST) gn_check_context(gpu);
  return succeeded;
}

// GL may tell of a reset only once. With no context current, it has no version.
bool gn_check_context(gpu *gpu) {
  const gl_functions *gl = gl_of(gpu);
  gpu->device->is_lost |= gl->GetGraphicsResetStatus && gl->GetGraphicsResetStatus() != GL_NO_ERROR;
  return REQUIRE(!gpu->device->is_lost, gpu->host, GN_ERROR_CONTEXT_LOST, "The GPU was reset") &&
         REQUIRE(gl->GetString(GL_VERSION), gpu->host, GN_ERROR_CONTEXT_LOST,
                 "The GL context is gone, or is not current on this thread");
}

bool gn_take_gl_errors(gpu *gpu) {
  bool lacked_memory = false;
  for (int i = 0; i < MAX_PENDING_ERRORS; i++) {
    GLenum error = gl_of(gpu)->GetError();
    if (error == GL_NO_ERROR) break;
    lacked_memory |= error == GL_OUT_OF_MEMORY;
    gpu->device->is_lost |= error == GL_CONTEXT_LOST;
  }
  return lacked_memory;
}

bool gn_had_memory(gpu *gpu, const char *what, size_t bytes) {
  bool had_memory = !gn_take_gl_errors(gpu);
  return gn_check_context(gpu) &&
         REQUIRE(had_memory, gpu->host, GN_ERROR_OUT_OF_MEMORY,
                 "The GPU has no room for the %s, of %zu bytes", what, bytes);
}

void gn_label(const gpu *gpu, GLenum kind, GLuint name, const char *label) {
  char whole[128];
  snprintf(whole, sizeof whole, "gnomon: %s", label);
  if (gl_of(gpu)->ObjectLabel) gl_of(gpu)->ObjectLabel(kind, name, -1, whole);
}
