// A camera as matrices and rays. Eye space has the world's axes and its origin at the eye.
#pragma once

#include "load/model.h"

typedef struct lens {
  camera camera;
  int width, height;
  bool reversed;  // Depth runs from 1 down to 0, under a clip range of 0 to 1.
  vec2s jitter;   // Pixels.
} lens;

typedef struct ray {
  vec3s from, along;
} ray;

vec3s camera_forward(const camera *camera);
mat4s lens_view_from_eye(const lens *lens);
mat4s lens_clip_from_view(const lens *lens);
mat4s lens_clip_from_eye(const lens *lens);
void lens_view_from_world(const lens *lens, double matrix[16]);

// Through a point in pixels from the bottom left. `along` is one unit of view depth long.
ray lens_ray(const lens *lens, const mat4s *view_from_eye, float x, float y);

// The height that the picture covers at a distance.
float camera_height_at(const camera *camera, float distance);
