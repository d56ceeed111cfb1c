#include "gl/host_texture.h"

#include "base/diagnostics.h"

bool gn_check_host_texture(const device *device, host_texture texture, int width, int height) {
  const gl_functions *gl = &device->gl;
  if (!gl->IsTexture(texture.name))
    return FAIL(device->host, GN_ERROR_BAD_TEXTURE, "%s is %u, which is no texture", texture.field,
                texture.name);
  if (gl->is_es) return true;
  GLint size[2] = {0, 0};
  gl->ActiveTexture(GL_TEXTURE0);
  gl->BindTexture(texture.target, 0);  // A texture of another kind then has no size.
  gl->BindTexture(texture.target, texture.name);
  gl->GetTexLevelParameteriv(texture.target, 0, GL_TEXTURE_WIDTH, &size[0]);
  gl->GetTexLevelParameteriv(texture.target, 0, GL_TEXTURE_HEIGHT, &size[1]);
  return REQUIRE(size[0], device->host, GN_ERROR_BAD_TEXTURE,
                 "%s has no storage, or `multisampled` is wrong for it", texture.field) &&
         REQUIRE(size[0] >= width && size[1] >= height, device->host, GN_ERROR_BAD_TEXTURE,
                 "%s is %dx%d, but the frame needs %dx%d", texture.field, size[0], size[1], width,
                 height);
}

static GLint ask(const gl_functions *gl, GLenum attachment, GLenum what) {
  GLint answer = 0;
  gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, what, &answer);
  return answer;
}

static depth_format format_of(const gl_functions *gl, GLenum attachment) {
  return (depth_format){ask(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE),
                        ask(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT};
}

bool gn_read_bound_depth_format(const device *device, depth_format *out) {
  const gl_functions *gl = &device->gl;
  bool is_window = !gn_host_target(device).framebuffer;
  GLenum depth = is_window ? GL_DEPTH : GL_DEPTH_ATTACHMENT,
         stencil = is_window ? GL_STENCIL : GL_STENCIL_ATTACHMENT;
  if (gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE ||
      !ask(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) ||
      !ask(gl, stencil, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE))
    return FAIL(device->host, GN_ERROR_NO_STENCIL, "The bound framebuffer lacks depth or stencil");
  *out = format_of(gl, depth);
  return true;
}

// ES 3.0 tells a texture's format only through a framebuffer.
bool gn_read_depth_format(const device *device, GLuint *probe, host_texture texture,
                          depth_format *out, float sample[2]) {
  const gl_functions *gl = &device->gl;
  if (!*probe) gl->GenFramebuffers(1, probe);
  gl->BindFramebuffer(GL_FRAMEBUFFER, *probe);
  gl->DrawBuffers(1, &(GLenum){GL_NONE});
  gl->ReadBuffer(GL_NONE);
  gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture.target, texture.name, 0);
  bool holds_depth = gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
  if (holds_depth) *out = format_of(gl, GL_DEPTH_ATTACHMENT);
  if (holds_depth && texture.target == GL_TEXTURE_2D_MULTISAMPLE)
    gl->GetMultisamplefv(GL_SAMPLE_POSITION, 0, sample);
  gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, 0, 0);
  return REQUIRE(holds_depth, device->host, GN_ERROR_BAD_TEXTURE,
                 "depth_texture has no storage in a depth format");
}
