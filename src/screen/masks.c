#include "screen/masks.h"

#include "gl/draw.h"

static const GLfloat ONES[4] = {1, 1, 1, 1};

static bool ensure_values(device *device, masks *masks, int count, const camera *camera) {
  static const texture_format FORMATS[] = {[1] = FORMAT_R8, [2] = FORMAT_RG8, [4] = FORMAT_RGBA8};
  return gn_texture_ensure(device, &masks->values,
                           (texture_shape){FORMATS[count_channels((size_t)count)], camera->width,
                                           camera->height, count_layers((size_t)count)});
}

bool gn_masks_upload(device *device, masks *masks, int count, const camera *camera, int layers,
                     const uint8_t *bytes) {
  if (!ensure_values(device, masks, count, camera)) return false;
  gn_texture_write_layers(device, &masks->values, layers, bytes);
  return true;
}

bool gn_masks_begin(device *device, masks *masks, int count, const camera *camera, unsigned kept) {
  int width = camera->width, height = camera->height;
  masks->area = (rect){0, 0, width, height};
  if (!ensure_values(device, masks, count, camera) ||
      !gn_texture_ensure(device, &masks->done, (texture_shape){FORMAT_DEPTH16, width, height, 0}))
    return false;
  for (int layer = 0; layer < masks->values.shape.layers; layer++, kept = 0) {
    if (count <= MASKS_PER_LAYER && kept == (1U << count) - 1) break;
    if (!gn_masks_draw_to(device, masks, layer * MASKS_PER_LAYER)) return false;
    gn_set_channels(device, ~kept);
    device->gl.ClearBufferfv(GL_COLOR, 0, ONES);
  }
  return true;
}

static bool aim(const device *device, const masks *masks, GLuint *framebuffer,
                attachments targets) {
  bool aimed = gn_draw_to(device, framebuffer, targets);
  gn_set_scissor(device, masks->area);
  return aimed;
}

bool gn_masks_draw_to(const device *device, masks *masks, int index) {
  if (index < 0) {
    gn_set_channels(device, ~0U);
    return aim(device, masks, &masks->framebuffer, (attachments){&masks->draft, &masks->done});
  }
  gn_set_channels(device, 1U << index % MASKS_PER_LAYER);
  attachments both = {&masks->values, &masks->done, index / MASKS_PER_LAYER};
  return aim(device, masks, &masks->framebuffer, both);
}

void gn_masks_clear_done(const device *device) { device->gl.ClearBufferfv(GL_DEPTH, 0, ONES); }

static bool match_masks(device *device, const masks *masks, texture *texture,
                        texture_format format) {
  texture_shape shape = {format, masks->values.shape.width, masks->values.shape.height, 0};
  return gn_texture_ensure(device, texture, shape);
}

bool gn_masks_begin_draft(device *device, masks *masks) {
  if (!match_masks(device, masks, &masks->draft, FORMAT_RG8) ||
      !gn_masks_draw_to(device, masks, DRAFT_MASK))
    return false;
  gn_set_scissor(device, (rect){0, 0, masks->draft.shape.width, masks->draft.shape.height});
  device->gl.ClearBufferfv(GL_COLOR, 0, (GLfloat[4]){1});
  return true;
}

bool gn_masks_draw_with_stencil(device *device, masks *masks, int index) {
  gn_set_channels(device, 1U << index % MASKS_PER_LAYER);
  attachments both = {&masks->values, &masks->depth_and_stencil, index / MASKS_PER_LAYER};
  return match_masks(device, masks, &masks->depth_and_stencil, FORMAT_DEPTH32F_STENCIL) &&
         aim(device, masks, &masks->stencil_framebuffer, both);
}

// ES blends only half floats, which count exactly to 2048 and then stick there.
bool gn_masks_draw_counts(device *device, masks *masks) {
  gn_set_channels(device, 1);
  return match_masks(device, masks, &masks->counts,
                     device_is_desktop(device) ? FORMAT_R32F : FORMAT_R16F) &&
         aim(device, masks, &masks->count_framebuffer,
             (attachments){&masks->counts, &masks->depth_and_stencil});
}

uint64_t gn_masks_bytes(const masks *masks) {
  return gn_texture_bytes(&masks->values) + gn_texture_bytes(&masks->done) +
         gn_texture_bytes(&masks->draft) + gn_texture_bytes(&masks->depth_and_stencil) +
         gn_texture_bytes(&masks->counts);
}

void gn_masks_destroy(device *device, masks *masks) {
  device->gl.DeleteFramebuffers(1, &masks->stencil_framebuffer);
  device->gl.DeleteFramebuffers(1, &masks->count_framebuffer);
  gn_texture_destroy(device, &masks->depth_and_stencil);
  gn_texture_destroy(device, &masks->counts);
  gn_texture_destroy(device, &masks->draft);
  device->gl.DeleteFramebuffers(1, &masks->framebuffer);
  gn_texture_destroy(device, &masks->values);
  gn_texture_destroy(device, &masks->done);
}
