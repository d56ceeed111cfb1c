#include "gl/compute.h"

#include "gl/buffer.h"

static const GLbitfield READERS =
    GL_SHADER_STORAGE_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
    GL_TEXTURE_FETCH_BARRIER_BIT | GL_COMMAND_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT;

bool gn_storage_reserve(device *device, buffer *buffer, size_t bytes) {
  if (bytes <= buffer->bytes) return true;
  if (!gn_buffer_fill(device, buffer, GL_SHADER_STORAGE_BUFFER, NULL, bytes, GL_DYNAMIC_COPY)) {
    gn_buffer_destroy(device, buffer);
    return false;
  }
  device->gl.ClearBufferData(GL_SHADER_STORAGE_BUFFER, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT,
                             NULL);
  return true;
}

void gn_bind_storage(const device *device, GLuint binding, const buffer *buffer) {
  device->gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, buffer->name);
}

void gn_bind_image(const device *device, GLuint unit, const texture *texture) {
  GLenum format = texture->shape.format == FORMAT_R32F ? GL_R32UI : gn_internal_format(texture);
  device->gl.BindImageTexture(unit, texture->name, 0, GL_FALSE, 0, GL_READ_WRITE, format);
}

void gn_dispatch(const device *device, int x, int y) {
  device->gl.DispatchCompute((GLuint)x, (GLuint)y, 1);
  device->gl.Barrier(READERS);
}

void gn_dispatch_indirect(const device *device, const buffer *sizes, size_t offset) {
  device->gl.BindBuffer(GL_DISPATCH_INDIRECT_BUFFER, sizes->name);
  device->gl.DispatchComputeIndirect((GLintptr)offset);
  device->gl.Barrier(READERS);
}

void gn_draw_indirect(const device *device, GLenum mode, const buffer *sizes, size_t offset) {
  device->gl.BindVertexArray(device->no_vertices);
  device->gl.BindBuffer(GL_DRAW_INDIRECT_BUFFER, sizes->name);
  device->gl.DrawArraysIndirect(mode, gl_offset(offset));
}
