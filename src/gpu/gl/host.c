// Checks on the textures and the framebuffer that the host passes in.
#include "base/diagnostics.h"
#include "gpu/gl/device.h"

// A texture of another kind is refused, and leaves none bound.
static bool bind(gpu *gpu, const char *field, const texture *texture) {
  const gl_functions *gl = gl_of(gpu);
  bool is_flat = !texture->is_multisampled;
  GLint bound = 0;
  gpu->device->bindings.units[0].texture_plus_one = 0;
  gl->ActiveTexture(GL_TEXTURE0);
  gl->BindTexture(gn_texture_target(texture), 0);
  gl->BindTexture(gn_texture_target(texture), texture->name);
  gl->GetIntegerv(is_flat ? GL_TEXTURE_BINDING_2D : GL_TEXTURE_BINDING_2D_MULTISAMPLE, &bound);
  return REQUIRE(bound, gpu->host, GN_ERROR_BAD_TEXTURE,
                 "%s is no GL_TEXTURE_2D%s, or `multisampled` is wrong", field,
                 is_flat ? "" : "_MULTISAMPLE");
}

// The library's sampler makes up for all else that can leave a texture incomplete.
static bool check_parameters(gpu *gpu, const char *field, GLenum target) {
  const gl_functions *gl = gl_of(gpu);
  GLint base_level = 0, mode = GL_DEPTH_COMPONENT;
  if (target == GL_TEXTURE_2D) gl->GetTexParameteriv(target, GL_TEXTURE_BASE_LEVEL, &base_level);
  if (gl->version >= (gl->is_es ? 31 : 43))
    gl->GetTexParameteriv(target, GL_DEPTH_STENCIL_TEXTURE_MODE, &mode);
  return REQUIRE(!base_level, gpu->host, GN_ERROR_BAD_TEXTURE,
                 "%s has a GL_TEXTURE_BASE_LEVEL of %d, and not 0", field, base_level) &&
         REQUIRE(mode == GL_DEPTH_COMPONENT, gpu->host, GN_ERROR_BAD_TEXTURE,
                 "%s is set to give its stencil, and not its depth", field);
}

static bool check_size(gpu *gpu, const char *field, GLenum target, int width, int height) {
  GLint size[2] = {0, 0};
  gl_of(gpu)->GetTexLevelParameteriv(target, 0, GL_TEXTURE_WIDTH, &size[0]);
  gl_of(gpu)->GetTexLevelParameteriv(target, 0, GL_TEXTURE_HEIGHT, &size[1]);
  return REQUIRE(size[0], gpu->host, GN_ERROR_BAD_TEXTURE, "%s has no storage", field) &&
         REQUIRE(size[0] >= width && size[1] >= height, gpu->host, GN_ERROR_BAD_TEXTURE,
                 "%s is %dx%d, but the frame needs %dx%d", field, size[0], size[1], width, height);
}

// Sizes can be checked only on desktop GL.
static bool check_texture(gpu *gpu, const char *field, const texture *texture,
                          const host_textures *all) {
  GLenum target = gn_texture_target(texture);
  return REQUIRE(gl_of(gpu)->IsTexture(texture->name), gpu->host, GN_ERROR_BAD_TEXTURE,
                 "%s is %u, which is no texture", field, texture->name) &&
         bind(gpu, field, texture) && check_parameters(gpu, field, target) &&
         (gl_of(gpu)->is_es || check_size(gpu, field, target, all->width, all->height));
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

// ES 3.0 tells a texture's format only through a framebuffer.
static bool read_depth_format(gpu *gpu, host_textures *out) {
  bool holds_depth = gn_probe_attach(gpu, GL_DEPTH_ATTACHMENT, &out->depth, 0);
  if (holds_depth) out->depth_format = format_of(gl_of(gpu), GL_DEPTH_ATTACHMENT);
  if (holds_depth && out->depth.is_multisampled)
    gl_of(gpu)->GetMultisamplefv(GL_SAMPLE_POSITION, 0, out->sample);
  gn_probe_detach(gpu, GL_DEPTH_ATTACHMENT);
  return REQUIRE(holds_depth, gpu->host, GN_ERROR_BAD_TEXTURE,
                 "depth_texture has no storage in a depth format");
}

// The texture must be bound. ES is asked the likelier question first, since drivers remark on a no.
static bool holds_depth(gpu *gpu, const texture *texture) {
  GLint bits = 0;
  if (!gl_of(gpu)->is_es) {
    gl_of(gpu)->GetTexLevelParameteriv(gn_texture_target(texture), 0, GL_TEXTURE_DEPTH_SIZE, &bits);
    return bits;
  }
  bool is_color = gn_probe_attach(gpu, GL_COLOR_ATTACHMENT0, texture, 0);
  gn_probe_detach(gpu, GL_COLOR_ATTACHMENT0);
  if (is_color) return false;
  bool is_depth = gn_probe_attach(gpu, GL_DEPTH_ATTACHMENT, texture, 0);
  gn_probe_detach(gpu, GL_DEPTH_ATTACHMENT);
  return is_depth;
}

static bool inspect(gpu *gpu, host_textures *out) {
  return REQUIRE(!out->depth.is_multisampled || gpu->limits.reads_samples, gpu->host,
                 GN_ERROR_BAD_VALUE, "multisampled is set, and ES cannot read such textures") &&
         check_texture(gpu, "depth_texture", &out->depth, out) && read_depth_format(gpu, out) &&
         (!out->normals.name ||
          (check_texture(gpu, "normal_texture", &out->normals, out) &&
           REQUIRE(!holds_depth(gpu, &out->normals), gpu->host, GN_ERROR_BAD_TEXTURE,
                   "normal_texture is in a depth format")));
}

bool gn_inspect_textures(gpu *gpu, const frame *frame, host_textures *known) {
  struct frame_source source = frame->source;
  host_textures given = {{frame->depth_texture, .is_multisampled = source.is_multisampled},
                         {frame->normal_texture, .is_multisampled = source.is_multisampled},
                         source.x + frame->camera.width,
                         source.y + frame->camera.height,
                         .sample = {0.5F, 0.5F}};
  bool is_known = given.depth.name == known->depth.name &&
                  given.normals.name == known->normals.name &&
                  source.is_multisampled == known->depth.is_multisampled &&
                  given.width == known->width && given.height == known->height;
  if (is_known && !gpu->device->restores_state) return true;
  if (!inspect(gpu, &given)) {
    gn_take_gl_errors(gpu);  // GL tells a texture's kind only by an error.
    return false;
  }
  *known = given;
  return true;
}

// ---- The host's framebuffer ---------------------------------------------------------------------

rect gn_aim_at_host(gpu *gpu) {
  GLint framebuffer = 0, v[4] = {0};
  gl_of(gpu)->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
  gl_of(gpu)->GetIntegerv(GL_VIEWPORT, v);
  gpu->device->host_framebuffer = (GLuint)framebuffer;
  return (rect){v[0], v[1], v[0] + v[2], v[1] + v[3]};
}

bool gn_read_host_depth_format(gpu *gpu, depth_format *out) {
  const gl_functions *gl = gl_of(gpu);
  bool is_window = !gpu->device->host_framebuffer;
  GLenum depth = is_window ? GL_DEPTH : GL_DEPTH_ATTACHMENT,
         stencil = is_window ? GL_STENCIL : GL_STENCIL_ATTACHMENT;
  if (gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE ||
      !ask(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) ||
      !ask(gl, stencil, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE))
    return FAIL(gpu->host, GN_ERROR_NO_STENCIL, "The bound framebuffer lacks depth or stencil");
  *out = format_of(gl, depth);
  return true;
}
