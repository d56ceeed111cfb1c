// Any camera, reduced to one convention.
//
// Camera-relative space has the world's axes and its origin at the eye. All GPU work happens there,
// so floats suffice however far the world's origin is. Screen space is (x, y) in pixels and
// reversed Z, which is 1 on the near plane and 0 on the far plane whichever way the host's depth
// runs.
#pragma once

#include "geometry/bounds.h"

typedef struct camera {
  vec3 eye;
  mat4 screen_from_eye, eye_from_screen;
  double pixel_per_w;  // A pixel's width in world units, over the point's clip-space w.
  int width, height;
} camera;

typedef struct camera_desc {
  mat4 view_from_world, clip_from_view;
  int width, height;
  bool reversed_depth, clip_zero_to_one;
} camera_desc;

// False if the matrices cannot be inverted.
bool gn_camera_init(camera *out, const camera_desc *desc);

// Whether it is no projection as it stands, and would be one if it were transposed.
bool gn_projection_is_transposed(const mat4 *clip_from_view);

// Moves the picture by so many pixels.
void gn_camera_shift(camera *camera, double x, double y);

// The same picture in another number of pixels.
camera gn_camera_resized(const camera *camera, int width, int height);

bool gn_cameras_equal(const camera *a, const camera *b);

// The homogeneous point camera-relative; its w is one over the clip-space w.
static inline vec4 camera_unproject(const camera *camera, double x, double y, double reversed_z) {
  return mat4_apply(&camera->eye_from_screen, (vec4){x, y, reversed_z, 1});
}

static inline rect camera_rect(const camera *camera) {
  return (rect){0, 0, camera->width, camera->height};
}

static inline bool camera_is_orthographic(const camera *camera) {
  return camera->eye_from_screen.column[2].w == 0;
}

// To a clip space whose z runs from 0 to w, with the near plane at w if it is `reversed`.
mat4 gn_camera_clip_from_eye(const camera *camera, bool reversed);

// The bounds of the rectangle on the near plane.
box gn_camera_near_bounds(const camera *camera);

// The unit direction in which the camera looks at a point.
vec3 gn_camera_ray(const camera *camera, vec3 point);
