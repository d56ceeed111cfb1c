#include "gl/buffer.h"

#include <string.h>

bool gn_buffer_fill(device *device, buffer *buffer, GLenum target, const void *data, size_t bytes,
                    GLenum usage) {
  const gl_functions *gl = &device->gl;
  if (!buffer->name) gl->GenBuffers(1, &buffer->name);
  gl->BindBuffer(target, buffer->name);
  gl->BufferData(target, (GLsizeiptr)bytes, data, usage);
  if (bytes <= buffer->bytes) return true;
  bool had_memory = gn_device_had_memory(device, "buffer", bytes);
  device->bytes -= buffer->bytes;
  buffer->bytes = had_memory ? bytes : 0;  // A failure loses the old storage too.
  device->bytes += buffer->bytes;
  return had_memory;
}

void gn_buffer_write(const device *device, const buffer *buffer, GLenum target, size_t offset,
                     const void *data, size_t bytes) {
  device->gl.BindBuffer(target, buffer->name);
  device->gl.BufferSubData(target, (GLintptr)offset, (GLsizeiptr)bytes, data);
}

void gn_buffer_destroy(device *device, buffer *buffer) {
  device->gl.DeleteBuffers(1, &buffer->name);
  device->bytes -= buffer->bytes;
  *buffer = (struct buffer){0};
}

bool gn_set_block_bytes(device *device, block_binding binding, const void *data, size_t bytes) {
  char padded[BLOCK_BYTES] = {0};
  memcpy(padded, data, bytes);
  buffer *block = &device->blocks[binding];
  if (!gn_buffer_fill(device, block, GL_UNIFORM_BUFFER, padded, sizeof padded, GL_STREAM_DRAW))
    return false;
  device->gl.BindBufferBase(GL_UNIFORM_BUFFER, binding, block->name);
  return true;
}
