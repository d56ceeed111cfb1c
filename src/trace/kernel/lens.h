// The camera's rays, a block at a time.
#pragma once

#include "trace/kernel/lanes.h"

// The camera in floats.
typedef struct lens {
  float x[4], y[4], nearer[4], corner[4];  // The columns of eye_from_screen.
  float pixel_per_w;
  float apex_scale;  // Of `nearer` to a walk's apex.
} lens;

static lens lens_of(const camera *camera) {
  lens out = {.pixel_per_w = (float)camera->pixel_per_w};
  vec4_store(camera->eye_from_screen.column[0], out.x);
  vec4_store(camera->eye_from_screen.column[1], out.y);
  vec4_store(camera->eye_from_screen.column[2], out.nearer);
  vec4_store(camera_unproject(camera, 0.5, 0.5, 0), out.corner);
  for (int i = 0; i < 4; i++) out.apex_scale = fmaxf(out.apex_scale, fabsf(out.nearer[i]));
  return out;
}

INLINE int block_x(int block) { return block % (TILE_SIDE / BLOCK_SIDE) * BLOCK_SIDE; }
INLINE int block_y(int block) { return block / (TILE_SIDE / BLOCK_SIDE) * BLOCK_SIDE; }

// Homogeneous points on the far plane. Whole numbers are the pixels' centres.
INLINE vectors4 far_points_at(const lens *lens, floats x, floats y) {
  return mul_add4(splat4(lens->x), x, mul_add4(splat4(lens->y), y, splat4(lens->corner)));
}

// Spread evenly over the square that starts at a pixel.
INLINE vectors4 far_points_across(const lens *lens, int x, int y, int side) {
  static const float COLUMNS[LANES] = {0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};
  static const float ROWS[LANES] = {0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};
  float step = (float)(side - 1) / (BLOCK_SIDE - 1);
  return far_points_at(lens, add(scale(load(COLUMNS), step), splat((float)x)),
                       add(scale(load(ROWS), step), splat((float)y)));
}

INLINE vectors4 far_points(const lens *lens, int x, int y) {
  return far_points_across(lens, x, y, BLOCK_SIDE);
}

// Points of the camera's rays.
typedef struct seen_points {
  vectors position;
  vectors nearer;  // The step for a unit of reversed Z.
  floats w;        // In clip space.
} seen_points;

INLINE seen_points unproject(const lens *lens, vectors4 far, floats reversed_z) {
  vectors4 point = mul_add4(splat4(lens->nearer), reversed_z, far);
  floats w = divide(splat(1), most(point.w, splat(TINY_FLOAT)));
  vectors position = mul3(point.xyz, w);
  return (seen_points){position, mul3(towards(lens->nearer, position), w), w};
}
