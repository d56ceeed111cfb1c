// Vectors in double precision, which positions need until they are made relative to the eye.
#pragma once

#include <math.h>
#include <stdbool.h>

#define PI 3.14159265358979323846

typedef struct vec3 {
  double x, y, z;
} vec3;

typedef struct vec4 {
  double x, y, z, w;
} vec4;

// Unlike fmin and fmax, these compile to one instruction.
static inline double lesser(double a, double b) { return a < b ? a : b; }
static inline double greater(double a, double b) { return a > b ? a : b; }
static inline double clamp(double x, double low, double high) {
  return lesser(greater(x, low), high);
}
static inline double radians(double degrees) { return degrees * PI / 180; }

static inline vec3 vec3_from_floats(const float v[3]) { return (vec3){v[0], v[1], v[2]}; }
static inline vec3 vec3_from_doubles(const double v[3]) { return (vec3){v[0], v[1], v[2]}; }
static inline vec3 vec3_axis(int axis) { return (vec3){axis == 0, axis == 1, axis == 2}; }
static inline vec3 vec3_add(vec3 a, vec3 b) { return (vec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline vec3 vec3_sub(vec3 a, vec3 b) { return (vec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline vec3 vec3_scale(vec3 a, double k) { return (vec3){a.x * k, a.y * k, a.z * k}; }
static inline vec3 vec3_abs(vec3 a) { return (vec3){fabs(a.x), fabs(a.y), fabs(a.z)}; }
static inline double vec3_dot(vec3 a, vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline bool vec3_equal(vec3 a, vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
static inline double vec3_length(vec3 a) { return sqrt(vec3_dot(a, a)); }

static inline vec3 vec3_lerp(vec3 a, vec3 b, double t) {
  return vec3_add(a, vec3_scale(vec3_sub(b, a), t));
}

static inline vec3 vec3_cross(vec3 a, vec3 b) {
  return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// The zero vector stays zero.
static inline vec3 vec3_unit(vec3 a) {
  double length = vec3_length(a);
  return length > 0 ? vec3_scale(a, 1 / length) : a;
}

static inline vec4 vec4_from(vec3 v, double w) { return (vec4){v.x, v.y, v.z, w}; }
static inline vec3 vec4_xyz(vec4 v) { return (vec3){v.x, v.y, v.z}; }
static inline vec3 vec4_project(vec4 v) { return vec3_scale(vec4_xyz(v), 1 / v.w); }
static inline double vec4_dot(vec4 a, vec4 b) {
  return vec3_dot(vec4_xyz(a), vec4_xyz(b)) + a.w * b.w;
}
static inline vec4 vec4_abs(vec4 a) { return (vec4){fabs(a.x), fabs(a.y), fabs(a.z), fabs(a.w)}; }
static inline vec4 vec4_scale(vec4 a, double k) {
  return (vec4){a.x * k, a.y * k, a.z * k, a.w * k};
}

// a + b * k
static inline vec4 vec4_add_scaled(vec4 a, vec4 b, double k) {
  return (vec4){a.x + b.x * k, a.y + b.y * k, a.z + b.z * k, a.w + b.w * k};
}

// The same plane, for positions that are measured from another origin.
static inline vec4 plane_from_origin(vec4 plane, vec3 origin) {
  return vec4_from(vec4_xyz(plane), vec4_dot(plane, vec4_from(origin, 1)));
}

static inline void vec4_store(vec4 v, float out[4]) {
  out[0] = (float)v.x;
  out[1] = (float)v.y;
  out[2] = (float)v.z;
  out[3] = (float)v.w;
}
