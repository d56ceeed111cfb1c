// 4x4 matrices in double precision, column-major.
#pragma once

#include "geometry/vector.h"

typedef struct mat4 {
  vec4 column[4];
} mat4;

static inline vec4 mat4_apply(const mat4 *m, vec4 v) {
  vec4 sum = vec4_scale(m->column[3], v.w);
  sum = vec4_add_scaled(sum, m->column[0], v.x);
  sum = vec4_add_scaled(sum, m->column[1], v.y);
  return vec4_add_scaled(sum, m->column[2], v.z);
}

static inline vec4 mat4_apply_point(const mat4 *m, vec3 p) {
  return mat4_apply(m, vec4_from(p, 1));
}

static inline mat4 mat4_multiply(const mat4 *a, const mat4 *b) {
  return (mat4){{mat4_apply(a, b->column[0]), mat4_apply(a, b->column[1]),
                 mat4_apply(a, b->column[2]), mat4_apply(a, b->column[3])}};
}

// Scales each axis, then adds the offset.
static inline mat4 mat4_scale_offset(vec3 scale, vec3 offset) {
  return (mat4){{{scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {0, 0, scale.z, 0}, vec4_from(offset, 1)}};
}

static inline mat4 mat4_identity(void) {
  return mat4_scale_offset((vec3){1, 1, 1}, (vec3){0, 0, 0});
}

// Of the upper left 3x3: negative for an affine matrix that mirrors.
static inline double mat4_volume_scale(const mat4 *m) {
  return vec3_dot(vec4_xyz(m->column[0]),
                  vec3_cross(vec4_xyz(m->column[1]), vec4_xyz(m->column[2])));
}

static inline void mat4_store(const mat4 *m, float out[4][4]) {
  for (int i = 0; i < 4; i++) vec4_store(m->column[i], out[i]);
}

mat4 gn_mat4_from_floats(const float numbers[16]);
mat4 gn_mat4_from_doubles(const double numbers[16]);
mat4 gn_mat4_transpose(const mat4 *m);
bool gn_mat4_equal(const mat4 *a, const mat4 *b);
bool gn_mat4_is_finite(const mat4 *m);
bool gn_mat4_is_affine(const mat4 *m);

// 1 or -1, as the matrix keeps handedness or mirrors it at the points where w is positive.
int gn_mat4_handedness(const mat4 *m);

// The inverse of a singular matrix is not finite.
mat4 gn_mat4_inverse(const mat4 *m);

// An affine transform that flattens things has no inverse, so the lost axis gets a sliver of
// length.
mat4 gn_mat4_inverse_even_if_flat(mat4 m);
