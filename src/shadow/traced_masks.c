#include "shadow/traced_masks.h"

#include "gl/buffer.h"
#include "gl/program.h"
#include "shaders.h"

static const program_source DEPTH_BITS = {gn_cover_vert, gn_depth_bits_frag, {0}, {"depth_buffer"}};

static size_t pixels_in(const camera *camera) {
  return (size_t)camera->width * (size_t)camera->height;
}

// The view's own copies start at (0, 0).
static rect area_to_read(const errand *e) {
  const frame *frame = e->frame;
  bool is_copy = frame->depth_texture == e->view->own.depth.name;
  int x = is_copy ? 0 : frame->source.x, y = is_copy ? 0 : frame->source.y;
  return (rect){x, y, x + frame->camera.width, y + frame->camera.height};
}

static void read_pixels(const device *device, rect area, GLenum channels, GLenum type, void *out) {
  device->gl.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  device->gl.ReadPixels(area.x0, area.y0, rect_width(area), rect_height(area), channels, type, out);
}

// One texture at a time, so that none of the host's stays attached.
static void attach(const errand *e, GLenum point, GLuint texture) {
  const gl_functions *gl = &e->device->gl;
  GLuint *framebuffer = &e->renderer->probe_framebuffer;
  if (!*framebuffer) gl->GenFramebuffers(1, framebuffer);
  gl->BindFramebuffer(GL_READ_FRAMEBUFFER, *framebuffer);
  gl->FramebufferTexture2D(GL_READ_FRAMEBUFFER, point, GL_TEXTURE_2D, texture, 0);
  gl->ReadBuffer(texture && point == GL_COLOR_ATTACHMENT0 ? point : GL_NONE);
  if (!texture) gl->BindFramebuffer(GL_READ_FRAMEBUFFER, 0);
}

static bool read_depth_as_color(const errand *e, float *out) {
  device *device = e->device;
  struct read_back *back = &e->view->read_back;
  rect area = area_to_read(e), copy = {0, 0, rect_width(area), rect_height(area)};
  int32_t corner[2] = {area.x0, area.y0};
  if (!gn_texture_ensure(device, &back->depth_bits,
                         (texture_shape){FORMAT_RGBA8, copy.x1, copy.y1}) ||
      !gn_draw_to(device, &back->framebuffer, (attachments){&back->depth_bits}) ||
      !gn_use_program(device, &DEPTH_BITS, 0) || !SET_BLOCK(device, BLOCK_PASS, corner))
    return false;
  gn_set_channels(device, ~0U);
  gn_bind_texture(device, UNIT_DEPTH, e->frame->depth_texture, SAMPLE_TEXELS);
  gn_draw_cover(device);
  read_pixels(device, copy, GL_RGBA, GL_UNSIGNED_BYTE, out);
  return true;
}

static bool read_depth(const errand *e, surface_pixels *out) {
  struct read_back *back = &e->view->read_back;
  if (!RESERVE(e->device->host, back->depth, pixels_in(&e->frame->camera))) return false;
  out->depth = back->depth.items;
  if (e->device->gl.is_es) return read_depth_as_color(e, back->depth.items);
  attach(e, GL_DEPTH_ATTACHMENT, e->frame->depth_texture);
  read_pixels(e->device, area_to_read(e), GL_DEPTH_COMPONENT, GL_FLOAT, back->depth.items);
  attach(e, GL_DEPTH_ATTACHMENT, 0);
  return true;
}

// A format that drivers copy as it is. Normals that GL cannot read back are taken from depth
// instead.
static normal_format format_of_normals(const gl_functions *gl) {
  GLint type = 0, bits = 0;
  if (gl->CheckFramebufferStatus(GL_READ_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) return NO_NORMALS;
  gl->GetFramebufferAttachmentParameteriv(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                          GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE, &type);
  gl->GetFramebufferAttachmentParameteriv(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                          GL_FRAMEBUFFER_ATTACHMENT_BLUE_SIZE, &bits);
  if (type == GL_FLOAT) return NORMALS_4F;
  if (type != GL_UNSIGNED_NORMALIZED || bits < 8) return NO_NORMALS;
  return bits == 10 ? NORMALS_10 : NORMALS_8;
}

static bool read_normals(const errand *e, surface_pixels *out) {
  static const GLenum TYPES[] = {[NORMALS_8] = GL_UNSIGNED_BYTE,
                                 [NORMALS_10] = GL_UNSIGNED_INT_2_10_10_10_REV,
                                 [NORMALS_4F] = GL_FLOAT};
  struct read_back *back = &e->view->read_back;
  attach(e, GL_COLOR_ATTACHMENT0, e->frame->normal_texture);
  out->format = format_of_normals(&e->device->gl);
  size_t words = pixels_in(&e->frame->camera) * (out->format == NORMALS_4F ? 4 : 1);
  bool has_room = RESERVE(e->device->host, back->normals, words);
  out->normals = back->normals.items;
  if (has_room && out->format)
    read_pixels(e->device, area_to_read(e), GL_RGBA, TYPES[out->format], back->normals.items);
  attach(e, GL_COLOR_ATTACHMENT0, 0);
  return has_room;
}

bool gn_draw_traced_masks(const errand *errand) {
  const frame *frame = errand->frame;
  traced_view *traced = errand->traced;
  view *view = errand->view;
  if (!traced->lights.count) return true;
  surface_pixels given = pixels_in_memory(frame);
  bool has_textures = !given.depth && !frame->source.is_casters;
  return (!has_textures || (read_depth(errand, &given) &&
                            (!frame->normal_texture || read_normals(errand, &given)))) &&
         gn_trace_masks(errand->device->host, errand->tracer, errand->scene, frame, given,
                        count_channels((size_t)view->mask_count), traced) &&
         gn_masks_upload(errand->device, &view->masks, view->mask_count, &frame->camera,
                         count_layers(traced->lights.count), traced->masks.items);
}

// ES promises to read only whole pixels of four bytes.
bool gn_read_drawn_mask(device *device, view *view, int mask, uint8_t *out) {
  struct read_back *back = &view->read_back;
  size_t pixels = pixels_in(&view->camera);
  if (!RESERVE(device->host, back->depth, pixels) ||
      !gn_draw_to(device, &back->framebuffer,
                  (attachments){&view->masks.values, NULL, mask / MASKS_PER_LAYER}))
    return false;
  const uint8_t *bytes = (const uint8_t *)back->depth.items;
  read_pixels(device, (rect){0, 0, view->camera.width, view->camera.height}, GL_RGBA,
              GL_UNSIGNED_BYTE, back->depth.items);
  for (size_t i = 0; i < pixels; i++)
    out[i] = bytes[MASKS_PER_LAYER * i + (size_t)mask % MASKS_PER_LAYER];
  return true;
}

void gn_release_read_back(device *device, view *view) {
  gn_free(device->host, view->read_back.depth.items);
  gn_free(device->host, view->read_back.normals.items);
  gn_texture_destroy(device, &view->read_back.depth_bits);
  device->gl.DeleteFramebuffers(1, &view->read_back.framebuffer);
}
