// A view's masks: one channel for each light, four to a layer of one texture.
#pragma once

#include "gl/texture.h"

enum { MASKS_PER_LAYER = 4 };

// Stands for `verdicts` in place of a mask's number.
enum { VERDICT_MASK = -2 };

// Starts as all zeros.
typedef struct masks {
  texture values;
  texture done;  // A depth buffer in which passes mark the pixels that they have answered.
  GLuint framebuffer;

  texture verdicts;  // Made only for exact shadows; see shadow/common/verdict.glsl.

  // Made only for shadow volumes.
  texture depth_and_stencil, counts;
  GLuint stencil_framebuffer, count_framebuffer;
} masks;

// Makes room for `count` masks, and sets them all to 1.
bool gn_masks_begin(device *device, masks *masks, int count, int width, int height);

// Sets the verdicts to a sure 1.
bool gn_masks_begin_verdicts(device *device, masks *masks);

// Sends the following draws to one mask. A cover reaches only the pixels that are not yet done, and
// marks those that it does not discard.
bool gn_masks_draw_to(const device *device, masks *masks, int index);

// Marks every pixel of the mask being drawn as not done.
void gn_masks_clear_done(const device *device);

// Sends draws to one mask, or to a float count, with `depth_and_stencil` in place of `done`.
bool gn_masks_draw_with_stencil(device *device, masks *masks, int index);
bool gn_masks_draw_counts(device *device, masks *masks);

void gn_masks_destroy(device *device, masks *masks);
