// A view's masks: one channel for each light, four to a layer of one texture.
#pragma once

#include "gl/texture.h"

enum { MASKS_PER_LAYER = 4 };

// Starts as all zeros.
typedef struct masks {
  texture values;
  texture done;  // A depth buffer in which passes mark the pixels that they have answered.
  GLuint framebuffer;
} masks;

// Makes room for `count` masks, and sets them all to 1.
bool gn_masks_begin(device *device, masks *masks, int count, int width, int height);

// Sends the following draws to one mask. A cover reaches only the pixels that are not yet done, and
// marks those that it does not discard.
bool gn_masks_draw_to(const device *device, masks *masks, int index);

// Marks every pixel of the mask being drawn as not done.
void gn_masks_clear_done(const device *device);

void gn_masks_destroy(device *device, masks *masks);
