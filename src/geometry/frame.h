// What the host's camera saw in one frame.
#pragma once

#include <float.h>
#include <stdint.h>

#include "geometry/camera.h"

typedef struct depth_format {
  int bits;
  bool is_float;
} depth_format;

typedef struct frame {
  camera camera;
  rect room;           // Of the view's targets, which have the picture in their corner.
  double eye_error;    // The step of the floats in which the host gave the eye, or 0.
  double snap_pixels;  // The grid to which its rasteriser moved vertices.
  uint32_t depth_texture, normal_texture;     // The latter may be 0.
  const float *depth_pixels, *normal_pixels;  // In place of the textures.
  struct frame_source {
    int x, y;
    bool is_multisampled, is_casters;
  } source;
  depth_format depth_format;
  bool reversed_depth, clip_zero_to_one;
  bool is_unverified;      // Those two have yet to be held against the depth.
  mat4 normal_from_texel;  // Decodes a stored normal into camera-relative space.
} frame;

// Between a vertex and the depth buffer lie a few operations, which each round.
#define RELATIVE_DEPTH_ERROR (4 * FLT_EPSILON)

static inline bool frame_keeps_far_at_zero(const frame *frame) {
  return frame->reversed_depth && frame->clip_zero_to_one;
}

// Floats are dense near 0, so only a buffer that keeps the far plane there all the way from clip
// space has an error relative to reversed Z. For the rest it is the step of floats near 1.
static inline double frame_fixed_error(const frame *frame) {
  double storage = frame->depth_format.is_float ? 0 : ldexp(1, -frame->depth_format.bits);
  return storage + (frame_keeps_far_at_zero(frame) ? 0 : RELATIVE_DEPTH_ERROR / 2);
}
