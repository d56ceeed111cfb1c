// Rays against every triangle, in doubles. It shares no code with the library.
#pragma once

#include <gnomon/gnomon.h>
#include <math.h>

typedef struct point {
  double x, y, z;
} point;

static inline point plus(point a, point b, double times) {
  return (point){a.x + times * b.x, a.y + times * b.y, a.z + times * b.z};
}
static inline point minus(point a, point b) { return plus(a, b, -1); }
static inline point scaled(point a, double by) { return plus((point){0}, a, by); }
static inline double dot(point a, point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline point unit(point a) { return scaled(a, 1 / sqrt(dot(a, a))); }
static inline point cross(point a, point b) {
  return (point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

enum { MOST_TRIANGLES = 1024 };

typedef struct soup {
  point corners[MOST_TRIANGLES][3];
  int count;
} soup;

typedef struct hit {
  double distance;   // In lengths of the ray's direction; infinite for a miss.
  point at, normal;  // That faces the ray.
} hit;

hit truth_hit(const soup *soup, point from, point along);

point way_to_light(const gn_light_desc *light, point from);

// For a light with no size.
bool truth_is_lit(const soup *soup, const gn_light_desc *light, point from);
