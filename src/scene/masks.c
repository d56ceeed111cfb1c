#include "scene/masks.h"

static const GLfloat ONES[4] = {1, 1, 1, 1};

static texture_format narrowest_format(int count) {
  if (count > 2) return FORMAT_RGBA8;
  return count == 2 ? FORMAT_RG8 : FORMAT_R8;
}

bool gn_masks_begin(device *device, masks *masks, int count, int width, int height) {
  int layers = (count + MASKS_PER_LAYER - 1) / MASKS_PER_LAYER;
  texture_shape shape = {narrowest_format(count), width, height, layers};
  if (!gn_texture_ensure(device, &masks->values, shape) ||
      !gn_texture_ensure(device, &masks->done, (texture_shape){FORMAT_DEPTH16, width, height, 0}))
    return false;
  for (int layer = 0; layer < layers; layer++) {
    if (!gn_masks_draw_to(device, masks, layer * MASKS_PER_LAYER)) return false;
    gn_set_channels(device, ~0U);
    device->gl.ClearBufferfv(GL_COLOR, 0, ONES);
  }
  return true;
}

bool gn_masks_draw_to(const device *device, masks *masks, int index) {
  gn_set_channels(device, 1U << index % MASKS_PER_LAYER);
  attachments both = {&masks->values, &masks->done, index / MASKS_PER_LAYER};
  return gn_draw_to(device, &masks->framebuffer, both);
}

void gn_masks_clear_done(const device *device) { device->gl.ClearBufferfv(GL_DEPTH, 0, ONES); }

void gn_masks_destroy(device *device, masks *masks) {
  device->gl.DeleteFramebuffers(1, &masks->framebuffer);
  gn_texture_destroy(device, &masks->values);
  gn_texture_destroy(device, &masks->done);
}
