// Axis-aligned bounds, and how they pass through transforms.
#pragma once

#include "geometry/matrix.h"

// In doubles, for the world and for a light's space.
typedef struct box {
  vec3 low, high;
} box;

// In floats, for a mesh's own space, where there are millions of them.
typedef struct compact_box {
  float low[3], high[3];
} compact_box;

// Pixels or texels from (x0, y0) up to, and not including, (x1, y1).
typedef struct rect {
  int x0, y0, x1, y1;
} rect;

static inline box box_empty(void) {
  return (box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline bool box_is_empty(box b) {
  return !(b.low.x <= b.high.x && b.low.y <= b.high.y && b.low.z <= b.high.z);
}

static inline bool box_has_volume(box b) {
  return b.low.x < b.high.x && b.low.y < b.high.y && b.low.z < b.high.z;
}

static inline vec3 vec3_min(vec3 a, vec3 b) {
  return (vec3){lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)};
}

static inline vec3 vec3_max(vec3 a, vec3 b) {
  return (vec3){greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)};
}

static inline box box_union(box a, box b) {
  return (box){vec3_min(a.low, b.low), vec3_max(a.high, b.high)};
}

static inline box box_intersection(box a, box b) {
  return (box){vec3_max(a.low, b.low), vec3_min(a.high, b.high)};
}

static inline bool box_holds(box b, vec3 p) {
  return !box_is_empty(box_intersection(b, (box){p, p}));
}

static inline box box_with_point(box b, vec3 p) { return box_union(b, (box){p, p}); }
static inline vec3 box_size(box b) { return vec3_sub(b.high, b.low); }
static inline vec3 box_center(box b) { return vec3_lerp(b.low, b.high, 0.5); }

static inline box box_from_origin(box b, vec3 origin) {
  return (box){vec3_sub(b.low, origin), vec3_sub(b.high, origin)};
}

static inline box box_widened(box b, vec3 by) {
  return (box){vec3_sub(b.low, by), vec3_add(b.high, by)};
}

static inline bool box_holds_box(box outer, box inner) {
  return box_holds(outer, inner.low) && box_holds(outer, inner.high);
}

static inline vec3 box_corner(box b, int corner) {
  return (vec3){corner & 1 ? b.high.x : b.low.x, corner & 2 ? b.high.y : b.low.y,
                corner & 4 ? b.high.z : b.low.z};
}

static inline box box_from_compact(const compact_box *b) {
  return (box){vec3_from_floats(b->low), vec3_from_floats(b->high)};
}

static inline compact_box compact_box_empty(void) {
  return (compact_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline void compact_box_grow(compact_box *b, const float low[3], const float high[3]) {
  for (int axis = 0; axis < 3; axis++) {
    b->low[axis] = low[axis] < b->low[axis] ? low[axis] : b->low[axis];
    b->high[axis] = high[axis] > b->high[axis] ? high[axis] : b->high[axis];
  }
}

static inline float compact_box_half_area(const compact_box *b) {
  float x = b->high[0] - b->low[0], y = b->high[1] - b->low[1], z = b->high[2] - b->low[2];
  return x * y + y * z + z * x;
}

static inline int rect_width(rect r) { return r.x1 - r.x0; }
static inline int rect_height(rect r) { return r.y1 - r.y0; }
static inline bool rect_is_empty(rect r) { return r.x0 >= r.x1 || r.y0 >= r.y1; }

static inline bool rects_equal(rect a, rect b) {
  return a.x0 == b.x0 && a.y0 == b.y0 && a.x1 == b.x1 && a.y1 == b.y1;
}

static inline rect rect_moved(rect r, int x, int y) {
  return (rect){r.x0 + x, r.y0 + y, r.x1 + x, r.y1 + y};
}

static inline double rect_area(rect r) { return (double)rect_width(r) * rect_height(r); }

static inline rect rect_union(rect a, rect b) {
  if (rect_is_empty(a) || rect_is_empty(b)) return rect_is_empty(a) ? b : a;
  return (rect){a.x0 < b.x0 ? a.x0 : b.x0, a.y0 < b.y0 ? a.y0 : b.y0, a.x1 > b.x1 ? a.x1 : b.x1,
                a.y1 > b.y1 ? a.y1 : b.y1};
}

static inline rect rect_intersection(rect a, rect b) {
  return (rect){a.x0 > b.x0 ? a.x0 : b.x0, a.y0 > b.y0 ? a.y0 : b.y0, a.x1 < b.x1 ? a.x1 : b.x1,
                a.y1 < b.y1 ? a.y1 : b.y1};
}

// The whole pixels that the box touches in x and y, within a picture of the given size.
static inline rect rect_around(box b, int width, int height) {
  return (rect){(int)clamp(b.low.x, 0, width), (int)clamp(b.low.y, 0, height),
                (int)clamp(b.high.x + 1, 0, width), (int)clamp(b.high.y + 1, 0, height)};
}

// Narrows a span of t to where from + t * along is between low and high.
static inline void clip_to_slab(double from, double along, double low, double high,
                                double span[2]) {
  if (along == 0) {
    if (from < low || from > high) span[1] = -1;
    return;
  }
  span[0] = greater(span[0], ((along > 0 ? low : high) - from) / along);
  span[1] = lesser(span[1], ((along > 0 ? high : low) - from) / along);
}

// Rounds outwards.
compact_box gn_box_compact(box b);

// Widens a box with volume to a grid whose steps are up to this share of its sides, so that small
// changes to it seldom change the result.
box gn_box_on_grid(box b, double share);

// Bounds (x, y, z) / w over the part of center +- extent where w > 0. Empty if there is none.
box gn_divide_bounds(vec4 center, vec4 extent);

// Bounds the box's image under a matrix, affine or projective, as gn_divide_bounds does.
box gn_box_transform(box b, const mat4 *m);
