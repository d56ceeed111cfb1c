// The picture in blocks of 4x4 pixels. Most lie on one plane and have no shadow's edge, so that one
// fragment can answer for sixteen. blocks.glsl is its other half.
#pragma once

#include "gl/texture.h"
#include "screen/camera_block.h"

enum { BLOCK_PIXELS = 4, UNIT_BLOCKS = FIRST_PASS_UNIT + 4, UNIT_HISTORY };

// Starts as all zeros.
typedef struct blocks {
  texture shapes;
  texture answers, done;  // For one light at a time, as masks.h has them for pixels.
  bool is_current;        // The shapes are of this frame.
  GLuint shape_framebuffer, answer_framebuffer;
} blocks;

static inline int blocks_for(int pixels) { return (pixels + BLOCK_PIXELS - 1) / BLOCK_PIXELS; }

// Fills `shapes`, unless they are current. The frame must be bound.
bool gn_blocks_update(device *device, blocks *blocks, const camera *camera);

// The same, where they are of the frame before and history.h has the `ages` of this one.
bool gn_blocks_update_changed(device *device, blocks *blocks, const camera *camera,
                              const texture *ages);

// Sends draws to `answers`, for the blocks that have a pixel in the area. None has an answer yet.
bool gn_blocks_begin_answers(device *device, blocks *blocks, rect area);

uint64_t gn_blocks_bytes(const blocks *blocks);
void gn_blocks_destroy(device *device, blocks *blocks);
