// A framebuffer for each pair of textures that has been drawn to, so that none is ever changed.
#include "base/diagnostics.h"
#include "gpu/gl/device.h"

static void attach(const gl_functions *gl, GLenum target, GLenum point, const texture *texture,
                   int layer) {
  if (texture->shape.layers)
    gl->FramebufferTextureLayer(target, point, texture->name, 0, layer);
  else
    gl->FramebufferTexture2D(target, point, gn_texture_target(texture), texture->name, 0);
}

static void bind(gl_device *device, GLuint name) {
  if (device->framebuffer != name) device->gl.BindFramebuffer(GL_FRAMEBUFFER, name);
  device->framebuffer = name;
}

static bool add_framebuffer(gpu *gpu, const pass *pass, framebuffer added) {
  const gl_functions *gl = gl_of(gpu);
  gl->GenFramebuffers(1, &added.name);
  bind(gpu->device, added.name);
  if (pass->color) attach(gl, GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, pass->color, pass->layer);
  if (pass->depth) {
    bool has_stencil = pass->depth->shape.format == FORMAT_DEPTH32F_STENCIL;
    attach(gl, GL_FRAMEBUFFER, has_stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT,
           pass->depth, 0);
  }
  GLenum color = pass->color ? GL_COLOR_ATTACHMENT0 : GL_NONE;
  gl->DrawBuffers(1, &color);
  gl->ReadBuffer(color);
  gn_label(gpu, GL_FRAMEBUFFER, added.name, pass->name);
  if (REQUIRE(gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE, gpu->host,
              GN_ERROR_GL_FAILED, "The driver cannot draw to the %dx%d target of \"%s\"",
              rect_width(pass->area), rect_height(pass->area), pass->name) &&
      APPEND(gpu->host, gpu->device->framebuffers, added))
    return true;
  gl->DeleteFramebuffers(1, &added.name);
  gpu->device->framebuffer = 0;
  return false;
}

bool gn_bind_target(gpu *gpu, const pass *pass) {
  gl_device *device = gpu->device;
  if (pass->draws_to_host) {
    gn_state_claim(&device->guard, STATE_HOST_TARGET);
    device->gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, device->host_framebuffer);
    device->framebuffer = 0;
  }
  if (!pass->color && !pass->depth) return true;
  framebuffer wanted = {pass->color ? pass->color->name : 0, pass->depth ? pass->depth->name : 0,
                        pass->layer};
  FOR_EACH (const framebuffer, f, device->framebuffers) {
    if (f->color != wanted.color || f->depth != wanted.depth || f->layer != wanted.layer) continue;
    bind(device, f->name);
    return true;
  }
  return add_framebuffer(gpu, pass, wanted);
}

void gn_forget_framebuffers(gpu *gpu, GLuint texture) {
  gl_device *device = gpu->device;
  size_t kept = 0;
  FOR_EACH (const framebuffer, f, device->framebuffers) {
    if (f->color == texture || f->depth == texture)
      device->gl.DeleteFramebuffers(1, &f->name);
    else
      device->framebuffers.items[kept++] = *f;
  }
  device->framebuffers.count = kept;
  device->framebuffer = 0;
}

// Before GL 4.1, a framebuffer is incomplete if its draw or read buffer has no attachment.
bool gn_probe_attach(gpu *gpu, GLenum point, const texture *texture, int layer) {
  gl_device *device = gpu->device;
  const gl_functions *gl = &device->gl;
  if (!device->probe_framebuffer) gl->GenFramebuffers(1, &device->probe_framebuffer);
  bind(device, device->probe_framebuffer);
  attach(gl, GL_FRAMEBUFFER, point, texture, layer);
  gl->DrawBuffers(1, &(GLenum){GL_NONE});
  gl->ReadBuffer(point == GL_COLOR_ATTACHMENT0 ? point : GL_NONE);
  return gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

// None of the host's textures stays attached. Drivers complain of an empty framebuffer that is
// bound.
void gn_probe_detach(gpu *gpu, GLenum point) {
  gl_of(gpu)->FramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_2D, 0, 0);
  bind(gpu->device, 0);
}
