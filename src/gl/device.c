#include "gl/device.h"

#include "base/diagnostics.h"
#include "gl/buffer.h"

// GL keeps one flag for each kind of error; a lost context can report for ever.
enum { MAX_PENDING_ERRORS = 8 };

static gn_gl_level choose_level(const gl_functions *gl, gn_gl_level cap) {
  gn_gl_level best = gl->version >= 43 ? GN_GL_43 : GN_GL_33;
  if (gl->is_es) best = GN_GL_ES3;
  return cap != GN_GL_BEST && cap < best ? cap : best;
}

static void set_up_sampler(const gl_functions *gl, GLuint sampler, GLint filter, GLint wrap) {
  gl->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, filter);
  gl->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filter);
  gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wrap);
  gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wrap);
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
  set_up_sampler(gl, device->samplers[SAMPLE_TEXELS], GL_NEAREST, GL_CLAMP_TO_EDGE);
  set_up_sampler(gl, device->samplers[SAMPLE_BILINEAR_REPEATING], GL_LINEAR, GL_REPEAT);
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

void gn_set_enabled(const device *device, GLenum capability, bool enabled) {
  (enabled ? device->gl.Enable : device->gl.Disable)(capability);
}

// The indexed calls, here and below, leave the host's other draw buffers alone.
void gn_set_blending(const device *device, bool enabled) {
  if (device->gl.Enablei)
    (enabled ? device->gl.Enablei : device->gl.Disablei)(GL_BLEND, 0);
  else
    gn_set_enabled(device, GL_BLEND, enabled);
}

void gn_set_blend_factors(const device *device, GLenum source, GLenum picture, GLenum source_alpha,
                          GLenum picture_alpha) {
  if (device->gl.BlendFuncSeparatei)
    device->gl.BlendFuncSeparatei(0, source, picture, source_alpha, picture_alpha);
  else
    device->gl.BlendFuncSeparate(source, picture, source_alpha, picture_alpha);
}

void gn_set_channels(const device *device, unsigned channels) {
  GLboolean r = channels & 1, g = channels >> 1 & 1, b = channels >> 2 & 1, a = channels >> 3 & 1;
  if (device->gl.ColorMaski)
    device->gl.ColorMaski(0, r, g, b, a);
  else
    device->gl.ColorMask(r, g, b, a);
}

void gn_set_viewport(const device *device, rect area) {
  device->gl.Viewport(area.x0, area.y0, rect_width(area), rect_height(area));
  gn_set_scissor(device, area);
}

void gn_set_scissor(const device *device, rect area) {
  device->gl.Scissor(area.x0, area.y0, rect_width(area), rect_height(area));
}

void gn_bind_texture(const device *device, int unit, GLuint texture, sampling sampling) {
  device->gl.ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
  device->gl.BindTexture(GL_TEXTURE_2D, texture);
  device->gl.BindSampler((GLuint)unit, device->samplers[sampling]);
}

void gn_draw_cover(const device *device) {
  device->gl.BindVertexArray(device->no_vertices);
  device->gl.DrawArrays(GL_TRIANGLES, 0, 3);
}

void gn_draw_rectangles(const device *device, int count) {
  device->gl.BindVertexArray(device->no_vertices);
  device->gl.DrawArrays(GL_TRIANGLES, 0, 6 * count);
}

void gn_begin_count(const device *device, GLuint *query) {
  const gl_functions *gl = &device->gl;
  if (!*query) gl->GenQueries(1, query);
  gn_set_channels(device, 0);
  gl->DepthMask(GL_FALSE);
  gl->BeginQuery(GL_ANY_SAMPLES_PASSED, *query);
}

void gn_end_count(const device *device) {
  device->gl.EndQuery(GL_ANY_SAMPLES_PASSED);
  device->gl.DepthMask(GL_TRUE);
}

host_target gn_host_target(const device *device) {
  host_target target = {0};
  device->gl.GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target.framebuffer);
  device->gl.GetIntegerv(GL_VIEWPORT, target.viewport);
  return target;
}
