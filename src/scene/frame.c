#include "scene/frame.h"

#include <float.h>

#include "gl/buffer.h"
#include "gl/draw.h"

// Between a vertex and the depth buffer lie a few operations, which each round.
static const double ROUNDINGS = 4;

typedef struct camera_block {
  float eye_from_screen[4][4], normal_from_texel[4][4];
  float nearness_from_depth[2], depth_error[2], size[2];
  float pixel_per_w, snap_pixels;
} camera_block;

// Floats are dense near 0, so only a buffer that keeps the far plane there all the way from clip
// space has an error relative to nearness. For the rest it is the step of floats near 1.
static double fixed_depth_error(const frame *frame) {
  double storage = frame->depth_format.is_float ? 0 : ldexp(1, -frame->depth_format.bits);
  bool far_is_zero = frame->reversed_depth && frame->clip_zero_to_one;
  return storage + (far_is_zero ? 0 : ROUNDINGS * FLT_EPSILON / 2);
}

bool gn_frame_bind(device *device, const frame *frame) {
  const camera *camera = &frame->camera;
  camera_block block = {
      .nearness_from_depth = {frame->reversed_depth ? 1 : -1, frame->reversed_depth ? 0 : 1},
      .depth_error = {(float)(ROUNDINGS * FLT_EPSILON), (float)fixed_depth_error(frame)},
      .size = {(float)camera->width, (float)camera->height},
      .pixel_per_w = (float)camera->pixel_per_w,
      .snap_pixels = ldexpf(1, -device->subpixel_bits),
  };
  mat4_store(&camera->eye_from_screen, block.eye_from_screen);
  mat4_store(&frame->normal_from_texel, block.normal_from_texel);
  gn_bind_texture(device, UNIT_DEPTH, frame->depth_texture, SAMPLE_TEXELS);
  gn_bind_texture(device, UNIT_NORMALS, frame->normal_texture, SAMPLE_TEXELS);
  return SET_BLOCK(device, BLOCK_CAMERA, block);
}
