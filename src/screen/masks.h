// A view's masks: one channel for each light, four to a layer of one texture.
#pragma once

#include "geometry/camera.h"
#include "gl/texture.h"
#include "scene/light.h"

// In place of a mask's number, this stands for `draft`.
enum { DRAFT_MASK = -2 };

// Starts as all zeros.
typedef struct masks {
  texture values;
  texture done;  // A depth buffer in which passes mark the pixels that they have answered.
  GLuint framebuffer;
  rect area;  // The pixels that draws and clears may touch.

  texture draft;  // Made only for techniques that need it.

  // Made only for shadow volumes.
  texture depth_and_stencil, counts;
  GLuint stencil_framebuffer, count_framebuffer;
} masks;

// Makes room for `count` masks, and sets them to 1. Those of the first layer that have a bit in
// `kept` stay as they are, which needs the count and the size that they had.
bool gn_masks_begin(device *device, masks *masks, int count, const camera *camera, unsigned kept);

// Makes room for `count` masks, and fills the first layers from memory.
bool gn_masks_upload(device *device, masks *masks, int count, const camera *camera, int layers,
                     const uint8_t *bytes);

// Sets all of the draft to (1, 0).
bool gn_masks_begin_draft(device *device, masks *masks);

// Sends the following draws to one mask. A cover reaches only the pixels that are not yet done, and
// marks those that it does not discard.
bool gn_masks_draw_to(const device *device, masks *masks, int index);

// Marks every pixel of the mask being drawn as not done.
void gn_masks_clear_done(const device *device);

// Sends draws to one mask, or to a float count, with `depth_and_stencil` in place of `done`.
bool gn_masks_draw_with_stencil(device *device, masks *masks, int index);
bool gn_masks_draw_counts(device *device, masks *masks);

uint64_t gn_masks_bytes(const masks *masks);
void gn_masks_destroy(device *device, masks *masks);
