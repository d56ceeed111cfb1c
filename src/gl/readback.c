#include "gl/readback.h"

#include <string.h>

#include "base/diagnostics.h"
#include "gl/buffer.h"

bool gn_readback_start(device *device, readback *readback, int width, int height) {
  const gl_functions *gl = &device->gl;
  readback->bytes = (size_t)width * (size_t)height * 4 * sizeof(float);
  if (readback->bytes > readback->pixels.bytes &&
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
  GLenum status = device->gl.ClientWaitSync(readback->fence, GL_SYNC_FLUSH_COMMANDS_BIT, 0);
  return status == GL_ALREADY_SIGNALED || status == GL_CONDITION_SATISFIED;
}

bool gn_readback_finish(const device *device, readback *readback, void *out) {
  const gl_functions *gl = &device->gl;
  gl->DeleteSync(readback->fence);
  readback->fence = NULL;
  gl->BindBuffer(GL_PIXEL_PACK_BUFFER, readback->pixels.name);
  const void *pixels =
      gl->MapBufferRange(GL_PIXEL_PACK_BUFFER, 0, (GLsizeiptr)readback->bytes, GL_MAP_READ_BIT);
  if (!pixels) return FAIL(device->host, GN_ERROR_GL_FAILED, "The driver could not map a buffer");
  memcpy(out, pixels, readback->bytes);
  gl->UnmapBuffer(GL_PIXEL_PACK_BUFFER);
  return true;
}

void gn_readback_destroy(device *device, readback *readback) {
  if (readback->fence) device->gl.DeleteSync(readback->fence);
  gn_buffer_destroy(device, &readback->pixels);
}
