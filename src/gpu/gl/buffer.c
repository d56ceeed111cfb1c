#include "gpu/gl/device.h"

void gn_buffer_orphan(gpu *gpu, buffer *buffer, GLenum target, const void *data, size_t bytes,
                      GLenum usage) {
  const gl_functions *gl = gl_of(gpu);
  if (!buffer->name) gl->GenBuffers(1, &buffer->name);
  gl->BindBuffer(target, buffer->name);
  gl->BufferData(target, (GLsizeiptr)bytes, data, usage);
  gpu->bytes = gpu->bytes - buffer->bytes + bytes;
  buffer->bytes = bytes;
}

bool gn_buffer_reserve(gpu *gpu, buffer *buffer, const char *label, size_t bytes) {
  if (bytes <= buffer->bytes) return true;
  gn_state_claim(&gpu->device->guard, STATE_COMPUTE);
  gn_buffer_orphan(gpu, buffer, GL_SHADER_STORAGE_BUFFER, NULL, bytes, GL_DYNAMIC_COPY);
  if (!gn_had_memory(gpu, label, bytes)) {
    gn_buffer_destroy(gpu, buffer);
    return false;
  }
  gn_label(gpu, GL_BUFFER, buffer->name, label);
  gl_of(gpu)->ClearBufferData(GL_SHADER_STORAGE_BUFFER, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT,
                              NULL);
  return true;
}

void gn_buffer_destroy(gpu *gpu, buffer *buffer) {
  if (buffer->name) gl_of(gpu)->DeleteBuffers(1, &buffer->name);
  gpu->bytes -= buffer->bytes;
  *buffer = (struct buffer){0};
}
