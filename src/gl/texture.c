#include "gl/texture.h"

#include "base/diagnostics.h"
#include "gl/draw.h"
#include "gl/state.h"

// Textures are made and written on the last unit, which no pass relies on keeping.
static const GLenum WORKING_UNIT = GL_TEXTURE0 + TEXTURE_UNITS - 1;

static const struct format_info {
  GLint internal;
  GLenum channels, type;
  size_t bytes;
} FORMATS[] = {
    [FORMAT_R8] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1},
    [FORMAT_RG8] = {GL_RG8, GL_RG, GL_UNSIGNED_BYTE, 2},
    [FORMAT_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
    [FORMAT_R16F] = {GL_R16F, GL_RED, GL_FLOAT, 2},
    [FORMAT_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_FLOAT, 8},
    [FORMAT_R32F] = {GL_R32F, GL_RED, GL_FLOAT, 4},
    [FORMAT_RG32F] = {GL_RG32F, GL_RG, GL_FLOAT, 8},
    [FORMAT_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16},
    [FORMAT_RG32UI] = {GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT, 8},
    [FORMAT_RGBA32UI] = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16},
    [FORMAT_DEPTH16] = {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, 2},
    [FORMAT_DEPTH32F] = {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, 4},
    [FORMAT_DEPTH32F_STENCIL] = {GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL,
                                 GL_FLOAT_32_UNSIGNED_INT_24_8_REV, 8},
};

GLenum gn_internal_format(const texture *texture) {
  return (GLenum)FORMATS[texture->shape.format].internal;
}

size_t gn_texture_bytes(const texture *texture) {
  texture_shape s = texture->shape;
  size_t layers = s.layers ? (size_t)s.layers : 1;
  return (size_t)s.width * (size_t)s.height * layers * FORMATS[s.format].bytes;
}

static void allocate(const gl_functions *gl, const texture *texture) {
  texture_shape s = texture->shape;
  const struct format_info *f = &FORMATS[s.format];
  GLenum target = s.layers ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
  gl->ActiveTexture(WORKING_UNIT);
  gl->BindTexture(target, texture->name);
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

bool gn_texture_ensure(device *device, texture *texture, texture_shape shape) {
  texture_shape old = texture->shape;
  if (old.format == shape.format && old.width == shape.width && old.height == shape.height &&
      old.layers == shape.layers)
    return true;
  device->bytes -= gn_texture_bytes(texture);
  texture->shape = shape;
  device->bytes += gn_texture_bytes(texture);
  if (!texture->name) device->gl.GenTextures(1, &texture->name);
  allocate(&device->gl, texture);
  if (gn_device_had_memory(device, "texture", gn_texture_bytes(texture))) return true;
  gn_texture_destroy(device, texture);
  return false;
}

void gn_texture_write(const device *device, const texture *texture, int rows, const void *texels) {
  gn_texture_write_run(device, texture, 0, (size_t)rows * (size_t)texture->shape.width, texels);
}

void gn_texture_write_layers(const device *device, const texture *texture, int layers,
                             const void *texels) {
  const gl_functions *gl = &device->gl;
  texture_shape s = texture->shape;
  gl->ActiveTexture(WORKING_UNIT);
  gl->BindTexture(GL_TEXTURE_2D_ARRAY, texture->name);
  gl->TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, 0, s.width, s.height, layers,
                    FORMATS[s.format].channels, FORMATS[s.format].type, texels);
}

// At most three pieces: the rest of a row, whole rows, and the start of one.
void gn_texture_write_run(const device *device, const texture *texture, size_t first, size_t count,
                          const void *texels) {
  const gl_functions *gl = &device->gl;
  const struct format_info *f = &FORMATS[texture->shape.format];
  size_t row = (size_t)texture->shape.width;
  gl->ActiveTexture(WORKING_UNIT);
  gl->BindTexture(GL_TEXTURE_2D, texture->name);
  for (size_t done = 0; done < count;) {
    size_t x = (first + done) % row, y = (first + done) / row, left = count - done;
    size_t width = left < row - x ? left : row - x, height = width == row ? left / row : 1;
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, (GLint)x, (GLint)y, (GLsizei)width, (GLsizei)height,
                      f->channels, f->type, (const char *)texels + done * f->bytes);
    done += width * height;
  }
}

void gn_texture_destroy(device *device, texture *texture) {
  if (texture->name) gn_state_forget_texture(device, texture->name);
  device->gl.DeleteTextures(1, &texture->name);
  device->bytes -= gn_texture_bytes(texture);
  *texture = (struct texture){0};
}

static void attach(const gl_functions *gl, GLenum point, const texture *texture, int layer) {
  if (texture && texture->shape.layers)
    gl->FramebufferTextureLayer(GL_FRAMEBUFFER, point, texture->name, 0, layer);
  else
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_2D, texture ? texture->name : 0, 0);
}

bool gn_draw_to(const device *device, GLuint *framebuffer, attachments attachments) {
  const gl_functions *gl = &device->gl;
  bool is_new = !*framebuffer;
  if (is_new) gl->GenFramebuffers(1, framebuffer);
  gl->BindFramebuffer(GL_FRAMEBUFFER, *framebuffer);
  attach(gl, GL_COLOR_ATTACHMENT0, attachments.color, attachments.layer);
  bool has_stencil =
      attachments.depth && attachments.depth->shape.format == FORMAT_DEPTH32F_STENCIL;
  attach(gl, has_stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT, attachments.depth, 0);
  GLenum color = attachments.color ? GL_COLOR_ATTACHMENT0 : GL_NONE;
  gl->DrawBuffers(1, &color);
  gl->ReadBuffer(color);

  texture_shape shape = attachments.depth ? attachments.depth->shape : (texture_shape){0};
  if (attachments.color) shape = attachments.color->shape;
  gn_set_viewport(device, (rect){0, 0, shape.width, shape.height});
  if (!is_new || gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return true;
  gl->DeleteFramebuffers(1, framebuffer);  // So that the next frame checks again.
  *framebuffer = 0;
  gn_report(device->host, GN_ERROR_GL_FAILED, "The driver cannot draw to a %dx%d texture",
            shape.width, shape.height);
  return false;
}
