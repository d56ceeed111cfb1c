// How workers share a frame, and its buffer of reversed Z.
#pragma once

#include "trace/kernel/lanes.h"

// The next pixels that no other worker has taken. False if there are none.
static bool take_strip(frame_job *job, rect *out) {
  const camera *camera = &job->frame->camera;
  uint32_t strip = gn_atomic_add(&job->next_strip, 1);
  int x = (int)(strip % strips_across(camera)) * TILE_SIDE * TILES_PER_STRIP;
  int y = (int)(strip / strips_across(camera)) * TILE_SIDE;
  *out = rect_intersection((rect){x, y, x + TILE_SIDE * TILES_PER_STRIP, y + TILE_SIDE},
                           (rect){0, 0, camera->width, camera->height});
  return y < camera->height;
}

INLINE float *reversed_z_at(const frame_job *job, int x, int y) {
  return job->reversed_z + (size_t)y * job->reversed_z_stride + x;
}

// What is not a number, or is not in front of the far plane, is sky.
static void convert_depth(const frame_job *job, rect strip) {
  const frame *frame = job->frame;
  size_t width = (size_t)rect_width(strip);
  floats sign = splat(frame->reversed_depth ? 1 : -1),
         offset = splat(frame->reversed_depth ? 0 : 1);
  for (int y = strip.y0; y < strip.y1; y++) {
    const float *row = job->given.depth + (size_t)y * (size_t)frame->camera.width + strip.x0;
    float *out = reversed_z_at(job, strip.x0, y), last[LANES];
    for (size_t x = 0; x < width; x += LANES) {
      const float *from = row + x;
      if (x + LANES > width) {
        store(last, offset);
        from = memcpy(last, from, (width - x) * sizeof *from);
      }
      floats reversed_z = mul_add(load(from), sign, offset);
      store(out + x, choose(positive(reversed_z), least(reversed_z, splat(1)), zeros()));
    }
  }
}
