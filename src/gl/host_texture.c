#include "gl/host_texture.h"

#include "base/diagnostics.h"
#include "gl/draw.h"

// A texture of another kind is refused, and leaves none bound.
static bool bind(const device *device, host_texture texture) {
  const gl_functions *gl = &device->gl;
  bool is_flat = texture.target == GL_TEXTURE_2D;
  GLint bound = 0;
  gl->ActiveTexture(GL_TEXTURE0);
  gl->BindTexture(texture.target, 0);
  gl->BindTexture(texture.target, texture.name);
  gl->GetIntegerv(is_flat ? GL_TEXTURE_BINDING_2D : GL_TEXTURE_BINDING_2D_MULTISAMPLE, &bound);
  return REQUIRE(bound, device->host, GN_ERROR_BAD_TEXTURE,
                 "%s is no GL_TEXTURE_2D%s, or `multisampled` is wrong", texture.field,
                 is_flat ? "" : "_MULTISAMPLE");
}

// The library's samplers make up for all else that can leave a texture incomplete.
static bool check_parameters(const device *device, host_texture texture) {
  const gl_functions *gl = &device->gl;
  GLint base_level = 0, mode = GL_DEPTH_COMPONENT;
  if (texture.target == GL_TEXTURE_2D)
    gl->GetTexParameteriv(texture.target, GL_TEXTURE_BASE_LEVEL, &base_level);
  if (gl->version >= (gl->is_es ? 31 : 43))
    gl->GetTexParameteriv(texture.target, GL_DEPTH_STENCIL_TEXTURE_MODE, &mode);
  return REQUIRE(!base_level, device->host, GN_ERROR_BAD_TEXTURE,
                 "%s has a GL_TEXTURE_BASE_LEVEL of %d, and not 0", texture.field, base_level) &&
         REQUIRE(mode == GL_DEPTH_COMPONENT, device->host, GN_ERROR_BAD_TEXTURE,
                 "%s is set to give its stencil, and not its depth", texture.field);
}

static bool check_size(const device *device, host_texture texture, int width, int height) {
  GLint size[2] = {0, 0};
  device->gl.GetTexLevelParameteriv(texture.target, 0, GL_TEXTURE_WIDTH, &size[0]);
  device->gl.GetTexLevelParameteriv(texture.target, 0, GL_TEXTURE_HEIGHT, &size[1]);
  return REQUIRE(size[0], device->host, GN_ERROR_BAD_TEXTURE, "%s has no storage", texture.field) &&
         REQUIRE(size[0] >= width && size[1] >= height, device->host, GN_ERROR_BAD_TEXTURE,
                 "%s is %dx%d, but the frame needs %dx%d", texture.field, size[0], size[1], width,
                 height);
}

bool gn_check_host_texture(const device *device, host_texture texture, int width, int height) {
  return REQUIRE(device->gl.IsTexture(texture.name), device->host, GN_ERROR_BAD_TEXTURE,
                 "%s is %u, which is no texture", texture.field, texture.name) &&
         bind(device, texture) && check_parameters(device, texture) &&
         (device->gl.is_es || check_size(device, texture, width, height));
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
  gl->BindFramebuffer(GL_FRAMEBUFFER, 0);  // Or drivers complain that it is empty.
  return REQUIRE(holds_depth, device->host, GN_ERROR_BAD_TEXTURE,
                 "depth_texture has no storage in a depth format");
}
