#include "gpu/gl/device.h"

static const struct format_info {
  GLint internal;
  GLenum channels, type;
  size_t bytes;
} FORMATS[] = {
    [FORMAT_R8] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1},
    [FORMAT_RG8] = {GL_RG8, GL_RG, GL_UNSIGNED_BYTE, 2},
    [FORMAT_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
    [FORMAT_R16F] = {GL_R16F, GL_RED, GL_FLOAT, 2},
    [FORMAT_R32F] = {GL_R32F, GL_RED, GL_FLOAT, 4},
    [FORMAT_R32UI] = {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, 4},
    [FORMAT_RG32UI] = {GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT, 8},
    [FORMAT_RGBA16UI] = {GL_RGBA16UI, GL_RGBA_INTEGER, GL_UNSIGNED_SHORT, 8},
    [FORMAT_RGBA32UI] = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16},
    [FORMAT_DEPTH16] = {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, 2},
    [FORMAT_DEPTH32F] = {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, 4},
    [FORMAT_DEPTH32F_STENCIL] = {GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL,
                                 GL_FLOAT_32_UNSIGNED_INT_24_8_REV, 8},
};

GLenum gn_internal_format(const texture *texture) {
  return (GLenum)FORMATS[texture->shape.format].internal;
}

GLenum gn_texture_target(const texture *texture) {
  if (texture->is_multisampled) return GL_TEXTURE_2D_MULTISAMPLE;
  return texture->shape.layers ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
}

size_t gn_texture_bytes(const texture *texture) {
  size_t layers = texture->shape.layers ? (size_t)texture->shape.layers : 1;
  return texture_texels(texture) * layers * FORMATS[texture->shape.format].bytes;
}

void gn_bind_texture(gpu *gpu, int unit, const texture *texture) {
  const gl_functions *gl = gl_of(gpu);
  struct known_unit *known = &gpu->device->bindings.units[unit];
  GLuint name = texture ? texture->name : 0;
  if (!known->has_sampler) gl->BindSampler((GLuint)unit, gpu->device->nearest_sampler);
  if (known->texture_plus_one != name + 1) {
    gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    gl->BindTexture(texture ? gn_texture_target(texture) : GL_TEXTURE_2D, name);
  }
  *known = (struct known_unit){name + 1, true};
}

static GLenum bind_to_change(gpu *gpu, const texture *texture) {
  gpu->device->bindings.units[0].texture_plus_one = 0;
  gn_bind_texture(gpu, 0, texture);
  return gn_texture_target(texture);
}

// A host reads the masks with no sampler of the library's, so textures are complete without one.
static void allocate(gpu *gpu, const texture *texture) {
  const gl_functions *gl = gl_of(gpu);
  texture_shape s = texture->shape;
  const struct format_info *f = &FORMATS[s.format];
  GLenum target = bind_to_change(gpu, texture);
  gl->TexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  gl->TexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  gl->TexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  gl->TexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  gl->TexParameteri(target, GL_TEXTURE_MAX_LEVEL, 0);
  if (s.layers)
    gl->TexImage3D(target, 0, f->internal, s.width, s.height, s.layers, 0, f->channels, f->type, 0);
  else
    gl->TexImage2D(target, 0, f->internal, s.width, s.height, 0, f->channels, f->type, NULL);
}

bool gn_texture_ensure(gpu *gpu, texture *texture, const char *label, texture_shape shape) {
  return gn_target_ensure(gpu, texture, label, shape, (rect){0, 0, shape.width, shape.height});
}

bool gn_target_ensure(gpu *gpu, texture *texture, const char *label, texture_shape shape,
                      rect area) {
  texture_shape old = texture->shape;
  texture->area = area;
  if (old.format == shape.format && old.width == shape.width && old.height == shape.height &&
      old.layers == shape.layers)
    return true;
  gpu->bytes -= gn_texture_bytes(texture);
  texture->shape = shape;
  gpu->bytes += gn_texture_bytes(texture);
  if (texture->name)
    gn_forget_framebuffers(gpu, texture->name);
  else
    gl_of(gpu)->GenTextures(1, &texture->name);
  allocate(gpu, texture);
  gn_label(gpu, GL_TEXTURE, texture->name, label);
  if (gn_had_memory(gpu, label, gn_texture_bytes(texture))) return true;
  gn_texture_destroy(gpu, texture);
  return false;
}

// At most three pieces: the rest of a row, whole rows, and the start of one. With an unpack buffer
// bound, `texels` is an offset in that.
void gn_texture_write(gpu *gpu, const texture *texture, size_t first, size_t count,
                      const void *texels) {
  const struct format_info *f = &FORMATS[texture->shape.format];
  size_t row = (size_t)texture->shape.width;
  GLenum target = bind_to_change(gpu, texture);
  for (size_t done = 0; done < count;) {
    size_t x = (first + done) % row, y = (first + done) / row, left = count - done;
    size_t width = left < row - x ? left : row - x, height = width == row ? left / row : 1;
    gl_of(gpu)->TexSubImage2D(target, 0, (GLint)x, (GLint)y, (GLsizei)width, (GLsizei)height,
                              f->channels, f->type, gl_offset((size_t)texels + done * f->bytes));
    done += width * height;
  }
}

void gn_texture_write_layers(gpu *gpu, const texture *texture, int layers, const void *texels) {
  const struct format_info *f = &FORMATS[texture->shape.format];
  gl_of(gpu)->TexSubImage3D(bind_to_change(gpu, texture), 0, 0, 0, 0, texture->area.x1,
                            texture->area.y1, layers, f->channels, f->type, texels);
}

void gn_texture_destroy(gpu *gpu, texture *texture) {
  if (!texture->name) return;
  gn_forget_framebuffers(gpu, texture->name);
  gn_state_forget_texture(&gpu->device->guard, texture->name);
  for (int i = 0; i < TEXTURE_UNITS; i++) gpu->device->bindings.units[i].texture_plus_one = 0;
  gl_of(gpu)->DeleteTextures(1, &texture->name);
  gpu->bytes -= gn_texture_bytes(texture);
  *texture = (struct texture){0};
}
