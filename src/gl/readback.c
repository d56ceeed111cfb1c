#include "gl/readback.h"

#include <string.h>

#include "base/diagnostics.h"
#include "gl/buffer.h"

#ifdef __EMSCRIPTEN__
// Chromium warns of every read-back into storage that has been used for one before.
static const bool KEEPS_STORAGE = false;

// These are linked and not loaded. Emscripten's loader lacks the first, which WebGL has in place of
// mapping, and gives the second a signature that traps, since it splits the 64-bit argument.
void glGetBufferSubData(GLenum target, GLintptr offset, GLsizeiptr size, void *data);
GLenum glClientWaitSync(GLsync fence, GLbitfield flags, GLuint64 timeout);

static GLenum poll_fence(const device *device, GLsync fence) {
  (void)device;
  return glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, 0);
}

static bool copy_pixels(const device *device, size_t bytes, void *out) {
  (void)device;
  glGetBufferSubData(GL_PIXEL_PACK_BUFFER, 0, (GLsizeiptr)bytes, out);
  return true;
}
#else
static const bool KEEPS_STORAGE = true;

static GLenum poll_fence(const device *device, GLsync fence) {
  return device->gl.ClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, 0);
}

static bool copy_pixels(const device *device, size_t bytes, void *out) {
  const gl_functions *gl = &device->gl;
  const void *pixels =
      gl->MapBufferRange(GL_PIXEL_PACK_BUFFER, 0, (GLsizeiptr)bytes, GL_MAP_READ_BIT);
  if (!pixels) return FAIL(device->host, GN_ERROR_GL_FAILED, "The driver could not map a buffer");
  memcpy(out, pixels, bytes);
  gl->UnmapBuffer(GL_PIXEL_PACK_BUFFER);
  return true;
}
#endif

bool gn_readback_start(device *device, readback *readback, int width, int height) {
  const gl_functions *gl = &device->gl;
  readback->bytes = (size_t)width * (size_t)height * 4 * sizeof(float);
  if ((!KEEPS_STORAGE || readback->bytes > readback->pixels.bytes) &&
      !gn_buffer_fill(device, &readback->pixels, GL_PIXEL_PACK_BUFFER, NULL, readback->bytes,
                      GL_STREAM_READ))
    return false;
  gl->BindBuffer(GL_PIXEL_PACK_BUFFER, readback->pixels.name);
  gl->ReadPixels(0, 0, width, height, GL_RGBA, GL_FLOAT, NULL);
  readback->fence = gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  return true;
}

bool gn_readback_has_arrived(const device *device, const readback *readback) {
  if (!readback->fence) return false;
  GLenum status = poll_fence(device, readback->fence);
  return status == GL_ALREADY_SIGNALED || status == GL_CONDITION_SATISFIED;
}

bool gn_readback_finish(const device *device, readback *readback, void *out) {
  const gl_functions *gl = &device->gl;
  gl->DeleteSync(readback->fence);
  readback->fence = NULL;
  gl->BindBuffer(GL_PIXEL_PACK_BUFFER, readback->pixels.name);
  return copy_pixels(device, readback->bytes, out);
}

void gn_readback_destroy(device *device, readback *readback) {
  if (readback->fence) device->gl.DeleteSync(readback->fence);
  gn_buffer_destroy(device, &readback->pixels);
}
