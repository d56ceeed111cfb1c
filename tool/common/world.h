// Places in the world are doubles. Differences between them, and all else, are cglm's floats.
#pragma once

#include <cglm/struct.h>

typedef struct place {
  double at[3];
} place;

// An affine transform into the world.
typedef struct pose {
  mat3s linear;
  place origin;
} pose;

// In the world's axes, about some origin.
typedef struct extent {
  vec3s low, high;
} extent;

#define VEC3(x, y, z) ((vec3s){{(float)(x), (float)(y), (float)(z)}})
#define EMPTY_EXTENT \
  ((extent){VEC3(INFINITY, INFINITY, INFINITY), VEC3(-INFINITY, -INFINITY, -INFINITY)})

static inline vec3s offset_from(place origin, place p) {
  return VEC3(p.at[0] - origin.at[0], p.at[1] - origin.at[1], p.at[2] - origin.at[2]);
}

static inline place place_plus(place p, vec3s offset) {
  return (place){{p.at[0] + offset.x, p.at[1] + offset.y, p.at[2] + offset.z}};
}

static inline extent extent_union(extent a, extent b) {
  return (extent){glms_vec3_minv(a.low, b.low), glms_vec3_maxv(a.high, b.high)};
}

static inline vec3s extent_size(extent e) { return glms_vec3_sub(e.high, e.low); }
static inline vec3s extent_center(extent e) { return glms_vec3_center(e.low, e.high); }
static inline float extent_radius(extent e) { return glms_vec3_norm(extent_size(e)) / 2; }

static inline bool extent_holds(extent e, vec3s p) {
  return glms_vec3_eqv(glms_vec3_maxv(e.low, glms_vec3_minv(p, e.high)), p);
}

static inline vec3s extent_corner(extent e, int i) {
  return VEC3((i & 1 ? e.high : e.low).x, (i & 2 ? e.high : e.low).y, (i & 4 ? e.high : e.low).z);
}

// A pose as animations give it: scale, then rotate, then translate.
typedef struct transform {
  vec3s translation;
  versors rotation;
  vec3s scale;
} transform;

pose pose_identity(void);
pose pose_of_transform(const transform *transform);
bool pose_is_finite(const pose *pose);

// Turns the world about an axis through a place.
pose pose_turning(place center, vec3s axis, double degrees);

place pose_apply(const pose *pose, place local);
pose pose_multiply(const pose *outer, const pose *inner);

// Into a space with the world's axes and the given origin.
mat4s pose_relative_to(const pose *pose, place origin);
extent pose_bound(const pose *pose, extent local, place origin);

void pose_store(const pose *pose, double matrix[16]);
