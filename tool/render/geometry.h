// The opaque surface at the centre of each pixel, which is where a mask is taken.
#pragma once

#include "render/renderer.h"

typedef struct surfel {
  vec3s point;     // From the eye, in the world's axes.
  float instance;  // Negative for the sky.
} surfel;

// The bottom row is first.
typedef struct geometry {
  int width, height;
  surfel *surfels;
  vec4s *normals;  // Of unit length, and turned to the camera. Zero for the sky.
} geometry;

typedef enum normal_kind { FACE_NORMALS, SMOOTH_NORMALS } normal_kind;

// It must be destroyed even if this fails.
bool geometry_draw(renderer *renderer, const shot *shot, normal_kind kind, geometry *out);
void geometry_destroy(geometry *geometry);
