// Vectors and affine frames in doubles, which cglm lacks. Buildings lie at a survey's coordinates.
#pragma once

#include <math.h>

typedef struct point {
  double x, y, z;
} point;

typedef struct frame {
  point x, y, z, origin;
} frame;

#define IDENTITY_FRAME ((frame){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}})

static inline point plus(point a, point b) { return (point){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline point minus(point a, point b) { return (point){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline point times(point a, double k) { return (point){a.x * k, a.y * k, a.z * k}; }
static inline point along(point from, point way, double k) { return plus(from, times(way, k)); }
static inline double dot(point a, point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double norm(point a) { return sqrt(dot(a, a)); }
static inline point unit(point a) { return norm(a) > 0 ? times(a, 1 / norm(a)) : a; }

static inline point cross(point a, point b) {
  return (point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline point frame_turn(const frame *f, point p) {
  return along(along(times(f->x, p.x), f->y, p.y), f->z, p.z);
}

static inline point frame_apply(const frame *f, point p) {
  return plus(f->origin, frame_turn(f, p));
}

static inline frame frame_multiply(frame outer, frame inner) {
  return (frame){frame_turn(&outer, inner.x), frame_turn(&outer, inner.y),
                 frame_turn(&outer, inner.z), frame_apply(&outer, inner.origin)};
}

// Only for a frame that neither scales nor shears.
static inline frame frame_invert(frame f) {
  frame back = {{f.x.x, f.y.x, f.z.x}, {f.x.y, f.y.y, f.z.y}, {f.x.z, f.y.z, f.z.z}};
  back.origin = frame_turn(&back, times(f.origin, -1));
  return back;
}

// Right-handed, with its x as near to `across` as can be.
static inline frame frame_facing(point origin, point z, point across) {
  z = unit(z);
  point y = cross(z, unit(across));
  if (norm(y) < 1e-9) y = cross(z, fabs(z.x) < 0.9 ? (point){1, 0, 0} : (point){0, 1, 0});
  y = unit(y);
  return (frame){cross(y, z), y, z, origin};
}
