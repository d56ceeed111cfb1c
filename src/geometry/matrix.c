#include "geometry/matrix.h"

#include <string.h>

// What rounding leaves in the last row of an affine matrix that was inverted in single precision.
static const double AFFINE_TOLERANCE = 1e-5;

mat4 gn_mat4_from_floats(const float numbers[16]) {
  double wide[16];
  for (int i = 0; i < 16; i++) wide[i] = numbers[i];
  return gn_mat4_from_doubles(wide);
}

mat4 gn_mat4_from_doubles(const double numbers[16]) {
  mat4 m;
  memcpy(&m, numbers, sizeof m);
  return m;
}

mat4 gn_mat4_transpose(const mat4 *m) {
  const vec4 *c = m->column;
  return (mat4){{{c[0].x, c[1].x, c[2].x, c[3].x},
                 {c[0].y, c[1].y, c[2].y, c[3].y},
                 {c[0].z, c[1].z, c[2].z, c[3].z},
                 {c[0].w, c[1].w, c[2].w, c[3].w}}};
}

bool gn_mat4_equal(const mat4 *a, const mat4 *b) {
  for (int i = 0; i < 4; i++) {
    vec4 p = a->column[i], q = b->column[i];
    if (p.x != q.x || p.y != q.y || p.z != q.z || p.w != q.w) return false;
  }
  return true;
}

bool gn_mat4_is_finite(const mat4 *m) {
  for (int i = 0; i < 4; i++) {
    vec4 c = m->column[i];
    if (!isfinite(c.x + c.y + c.z + c.w)) return false;
  }
  return true;
}

bool gn_mat4_is_affine(const mat4 *m) {
  const vec4 *c = m->column;
  return fabs(c[0].w) + fabs(c[1].w) + fabs(c[2].w) + fabs(c[3].w - 1) < AFFINE_TOLERANCE;
}

// The vector whose dot product with any v is the determinant of the columns (v, a, b, c).
static vec4 cross4(vec4 a, vec4 b, vec4 c) {
  vec3 bc = vec3_cross(vec4_xyz(b), vec4_xyz(c));
  vec3 ca = vec3_cross(vec4_xyz(c), vec4_xyz(a));
  vec3 ab = vec3_cross(vec4_xyz(a), vec4_xyz(b));
  vec3 sum = vec3_add(vec3_add(vec3_scale(bc, a.w), vec3_scale(ca, b.w)), vec3_scale(ab, c.w));
  return vec4_from(sum, -vec3_dot(vec4_xyz(a), bc));
}

// Row i of the inverse is orthogonal to every column but the i-th, with which its product is 1.
mat4 gn_mat4_inverse(const mat4 *m) {
  const vec4 *c = m->column;
  mat4 rows;
  for (int i = 0; i < 4; i++) {
    vec4 row = cross4(c[(i + 1) % 4], c[(i + 2) % 4], c[(i + 3) % 4]);
    double product = vec4_dot(row, c[i]);
    rows.column[i] = vec4_scale(row, 1 / product);
  }
  return gn_mat4_transpose(&rows);
}

mat4 gn_mat4_inverse_even_if_flat(mat4 m) {
  for (int i = 0; i < 3; i++) {
    vec3 across = vec3_cross(vec4_xyz(m.column[(i + 1) % 3]), vec4_xyz(m.column[(i + 2) % 3]));
    vec3 sliver = vec3_scale(vec3_unit(across), 1e-4 * sqrt(vec3_length(across)));
    if (mat4_volume_scale(&m) == 0)
      m.column[i] = vec4_add_scaled(m.column[i], vec4_from(sliver, 0), 1);
  }
  return gn_mat4_inverse(&m);
}

int gn_mat4_handedness(const mat4 *m) {
  const vec4 *c = m->column;
  return vec4_dot(cross4(c[1], c[2], c[3]), c[0]) < 0 ? -1 : 1;
}
