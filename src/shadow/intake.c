#include "shadow/intake.h"

#include "base/diagnostics.h"
#include "gl/buffer.h"
#include "gl/draw.h"
#include "shaders.h"

enum { MULTISAMPLED = 1, HAS_NORMALS = 2 };

static const program_source COPY = {
    gn_cover_vert, gn_intake_frag, {"MULTISAMPLED", "HAS_NORMALS"}, {FRAME_TEXTURES}};
static const program_source CASTERS = {
    gn_camera_depth_vert, gn_camera_depth_frag, {CASTER_OPTIONS}, {BATCH_TEXTURES}};

static GLenum target_of(const frame *frame) {
  return frame->source.is_multisampled ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
}

static bool inspect(const errand *errand, float sample[2]) {
  frame *frame = errand->frame;
  int width = frame->source.x + frame->camera.width,
      height = frame->source.y + frame->camera.height;
  host_texture depth = {"depth_texture", frame->depth_texture, target_of(frame)};
  host_texture normals = {"normal_texture", frame->normal_texture, target_of(frame)};
  return gn_check_host_texture(errand->device, depth, width, height) &&
         gn_read_depth_format(errand->device, &errand->renderer->probe_framebuffer, depth,
                              &frame->depth_format, sample) &&
         (!normals.name || gn_check_host_texture(errand->device, normals, width, height));
}

bool gn_inspect_textures(const errand *errand) {
  float sample[2] = {0.5F, 0.5F};
  if (errand->frame->source.is_casters || errand->frame->depth_pixels) return true;
  if (!errand->frame->depth_texture)
    return FAIL(errand->device->host, GN_ERROR_BAD_TEXTURE,
                "Masks need a depth_texture, depth_pixels or depth_from_casters, and the frame has "
                "none. Only "
                "a view with GN_OUTPUT_LOOKUP does without");
  if (!inspect(errand, sample)) {
    gn_take_gl_errors(errand->device);  // GL tells a texture's kind only by an error.
    return false;
  }
  // Passes take depth to be at a pixel's centre.
  if (errand->frame->source.is_multisampled)
    gn_camera_shift(&errand->frame->camera, 0.5 - sample[0], 0.5 - sample[1]);
  return true;
}

static bool aim_at_own(const errand *e, bool with_normals) {
  struct own_textures *own = &e->view->own;
  int width = e->frame->camera.width, height = e->frame->camera.height;
  gn_set_channels(e->device, ~0U);
  return gn_texture_ensure(e->device, &own->depth,
                           (texture_shape){FORMAT_DEPTH32F, width, height}) &&
         (!with_normals || gn_texture_ensure(e->device, &own->normals,
                                             (texture_shape){FORMAT_RGBA16F, width, height})) &&
         gn_draw_to(e->device, &own->framebuffer,
                    (attachments){with_normals ? &own->normals : NULL, &own->depth});
}

static void bind_host_texture(const errand *e, int unit, GLuint name) {
  gn_bind_texture(e->device, unit, 0, SAMPLE_TEXELS);
  e->device->gl.BindTexture(target_of(e->frame), name);
}

// The copy is exact, so the frame keeps the host's format for the size of its steps.
static bool copy(const errand *e) {
  const frame *frame = e->frame;
  int32_t corner[2] = {frame->source.x, frame->source.y};
  unsigned options = (frame->source.is_multisampled ? MULTISAMPLED : 0U) |
                     (frame->normal_texture ? HAS_NORMALS : 0U);
  if (!aim_at_own(e, frame->normal_texture) || !gn_use_program(e->device, &COPY, options) ||
      !SET_BLOCK(e->device, BLOCK_PASS, corner))
    return false;
  bind_host_texture(e, UNIT_DEPTH, frame->depth_texture);
  bind_host_texture(e, UNIT_NORMALS, frame->normal_texture);
  e->device->gl.DepthFunc(GL_ALWAYS);
  gn_draw_cover(e->device);
  e->device->gl.DepthFunc(GL_LESS);
  return true;
}

static bool is_on_screen(const void *user, box bounds) {
  const camera *camera = user;
  return !box_is_empty(
      box_intersection(bounds, (box){{0, 0, 0}, {camera->width, camera->height, 1}}));
}

// Clip space has the far plane at 1 and the near one at -1, as draw callbacks expect.
static bool draw_casters(const errand *e) {
  frame *frame = e->frame;
  const camera *camera = &frame->camera;
  frame->reversed_depth = frame->clip_zero_to_one = false;
  frame->depth_format = (depth_format){32, true};
  job job = {e->device,
             e->scene,
             e->view,
             frame,
             .stats = &GN_DESC(gn_stats),
             .caster_pass = &e->renderer->caster_pass,
             .small_meshes = &e->renderer->small_meshes};
  caster_draw draw = {
      .sieve = {camera->eye, camera->screen_from_eye, is_on_screen, camera,
                .keeps_host_drawn = true},
      .clip_from_space = mat4_scale_offset((vec3){2.0 / camera->width, 2.0 / camera->height, -2},
                                           (vec3){-1, -1, 1}),
      .program = &CASTERS,
  };
  if (!aim_at_own(e, false)) return false;
  e->device->gl.ClearBufferfv(GL_DEPTH, 0, &(GLfloat){1});
  return gn_draw_casters(&job, &draw);
}

bool gn_take_in_textures(const errand *errand, bool always_copies) {
  frame *frame = errand->frame;
  struct frame_source source = frame->source;
  bool needs_copy =
      frame->depth_texture && (always_copies || source.x || source.y || source.is_multisampled);
  if (!source.is_casters && !needs_copy) return true;
  if (!(source.is_casters ? draw_casters(errand) : copy(errand))) return false;
  frame->depth_texture = errand->view->own.depth.name;
  if (frame->normal_texture) frame->normal_texture = errand->view->own.normals.name;
  return true;
}
