#include "screen/camera_block.h"

#include "gl/buffer.h"
#include "gl/draw.h"

typedef struct camera_block {
  float eye_from_screen[4][4], normal_from_texel[4][4];
  float nearness_from_depth[2], depth_error[2], size[2];
  float pixel_per_w, snap_pixels;
} camera_block;

bool gn_frame_bind(device *device, const frame *frame) {
  const camera *camera = &frame->camera;
  camera_block block = {
      .nearness_from_depth = {frame->reversed_depth ? 1 : -1, frame->reversed_depth ? 0 : 1},
      .depth_error = {RELATIVE_DEPTH_ERROR, (float)frame_fixed_error(frame)},
      .size = {(float)camera->width, (float)camera->height},
      .pixel_per_w = (float)camera->pixel_per_w,
      .snap_pixels = (float)frame->snap_pixels,
  };
  mat4_store(&camera->eye_from_screen, block.eye_from_screen);
  mat4_store(&frame->normal_from_texel, block.normal_from_texel);
  gn_bind_texture(device, UNIT_DEPTH, frame->depth_texture, SAMPLE_TEXELS);
  gn_bind_texture(device, UNIT_NORMALS, frame->normal_texture, SAMPLE_TEXELS);
  return SET_BLOCK(device, BLOCK_CAMERA, block);
}
