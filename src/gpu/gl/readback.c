#include <string.h>

#include "base/diagnostics.h"
#include "gpu/gl/device.h"

#ifdef __EMSCRIPTEN__
// Chromium warns of every read-back into storage that has been used for one before.
static const bool KEEPS_STORAGE = false;

// These are linked and not loaded. Emscripten's loader lacks the first, which WebGL has in place of
// mapping, and gives the second a signature that traps, since it splits the 64-bit argument.
void glGetBufferSubData(GLenum target, GLintptr offset, GLsizeiptr size, void *data);
GLenum glClientWaitSync(GLsync fence, GLbitfield flags, GLuint64 timeout);

static GLenum poll_fence(const gpu *gpu, GLsync fence) {
  (void)gpu;
  return glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, 0);
}

static bool copy_pixels(const gpu *gpu, size_t bytes, void *out) {
  (void)gpu;
  glGetBufferSubData(GL_PIXEL_PACK_BUFFER, 0, (GLsizeiptr)bytes, out);
  return true;
}
#else
static const bool KEEPS_STORAGE = true;

static GLenum poll_fence(const gpu *gpu, GLsync fence) {
  return gl_of(gpu)->ClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, 0);
}

static bool copy_pixels(const gpu *gpu, size_t bytes, void *out) {
  const gl_functions *gl = gl_of(gpu);
  const void *pixels =
      gl->MapBufferRange(GL_PIXEL_PACK_BUFFER, 0, (GLsizeiptr)bytes, GL_MAP_READ_BIT);
  if (!pixels) return FAIL(gpu->host, GN_ERROR_GL_FAILED, "The driver could not map a buffer");
  memcpy(out, pixels, bytes);
  gl->UnmapBuffer(GL_PIXEL_PACK_BUFFER);
  return true;
}
#endif

bool gn_readback_start(gpu *gpu, readback *readback, rect area) {
  const gl_functions *gl = gl_of(gpu);
  int width = rect_width(area), height = rect_height(area);
  size_t bytes = readback->bytes = (size_t)width * (size_t)height * sizeof(uint32_t[4]);
  bool grows = bytes > readback->pixels.bytes;
  if (grows || !KEEPS_STORAGE)
    gn_buffer_orphan(gpu, &readback->pixels, GL_PIXEL_PACK_BUFFER, NULL, bytes, GL_STREAM_READ);
  if (grows && !gn_had_memory(gpu, "read-back", bytes)) {
    gn_buffer_destroy(gpu, &readback->pixels);
    return false;
  }
  gl->BindBuffer(GL_PIXEL_PACK_BUFFER, readback->pixels.name);
  gl->ReadPixels(area.x0, area.y0, width, height, GL_RGBA_INTEGER, GL_UNSIGNED_INT, NULL);
  readback->fence = gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  return true;
}

bool gn_readback_has_arrived(gpu *gpu, const readback *readback) {
  if (!readback->fence) return false;
  GLenum status = poll_fence(gpu, readback->fence);
  return status == GL_ALREADY_SIGNALED || status == GL_CONDITION_SATISFIED;
}

bool gn_readback_finish(gpu *gpu, readback *readback, void *out) {
  const gl_functions *gl = gl_of(gpu);
  gl->DeleteSync(readback->fence);
  readback->fence = NULL;
  gl->BindBuffer(GL_PIXEL_PACK_BUFFER, readback->pixels.name);
  return copy_pixels(gpu, readback->bytes, out);
}

void gn_readback_destroy(gpu *gpu, readback *readback) {
  if (readback->fence) gl_of(gpu)->DeleteSync(readback->fence);
  readback->fence = NULL;
  gn_buffer_destroy(gpu, &readback->pixels);
}

// ---- Reading at once ----------------------------------------------------------------------------

static GLint ask_of_color(const gl_functions *gl, GLenum what) {
  GLint answer = 0;
  gl->GetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, what, &answer);
  return answer;
}

// A type that drivers copy as it is.
pixel_type gn_readable_type(gpu *gpu, const texture *texture) {
  GLint type = 0, bits = 0;
  if (gn_probe_attach(gpu, GL_COLOR_ATTACHMENT0, texture, 0)) {
    type = ask_of_color(gl_of(gpu), GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE);
    bits = ask_of_color(gl_of(gpu), GL_FRAMEBUFFER_ATTACHMENT_BLUE_SIZE);
  }
  gn_probe_detach(gpu, GL_COLOR_ATTACHMENT0);
  if (type == GL_FLOAT) return PIXELS_RGBA32F;
  if (type != GL_UNSIGNED_NORMALIZED || bits < 8) return PIXELS_UNREADABLE;
  return bits == 10 ? PIXELS_RGB10 : PIXELS_RGBA8;
}

void gn_read_pixels(gpu *gpu, const texture *texture, int layer, rect area, pixel_type type,
                    void *out) {
  static const GLenum TYPES[] = {[PIXELS_DEPTH] = GL_FLOAT,
                                 [PIXELS_RGBA8] = GL_UNSIGNED_BYTE,
                                 [PIXELS_RGB10] = GL_UNSIGNED_INT_2_10_10_10_REV,
                                 [PIXELS_RGBA32F] = GL_FLOAT};
  GLenum point = type == PIXELS_DEPTH ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0;
  gn_probe_attach(gpu, point, texture, layer);
  gl_of(gpu)->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  gl_of(gpu)->ReadPixels(area.x0, area.y0, rect_width(area), rect_height(area),
                         type == PIXELS_DEPTH ? GL_DEPTH_COMPONENT : GL_RGBA, TYPES[type], out);
  gn_probe_detach(gpu, point);
}
