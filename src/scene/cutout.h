// The pictures of cut-outs and of glass. Meshes that are given equal pictures share one.
#pragma once

#include "base/memory.h"
#include "geometry/vector.h"

enum { ALPHA_PLANE, FIRST_TINT_PLANE, MOST_PLANES = 4 };

typedef struct cutout {
  struct cutout *next;
  uint8_t *bytes;  // A plane of alpha and then, if it has tints, of linear red, green and blue.
  int width, height, planes;
  gn_wrap wraps[2];
  size_t users;
  uint64_t id;  // No other has had it.
} cutout;

// As gn_mesh_desc has it.
typedef struct host_picture {
  const uint8_t *alpha, *tints;  // Either may be NULL.
  size_t alpha_stride, tint_stride;
  int width, height;
  gn_wrap wraps[2];
} host_picture;

// Finds the picture in the list, or adds it with this id. NULL on failure.
cutout *gn_cutout_acquire(host *host, cutout **list, host_picture picture, uint64_t id);
void gn_cutout_release(host *host, cutout **list, cutout *cutout);

static inline size_t cutout_bytes(const cutout *c) {
  return (size_t)c->width * (size_t)c->height * (size_t)c->planes;
}

// The two pixels about a texture coordinate along one axis, and the second one's share.
static inline float wrap_coordinate(float coordinate, int size, gn_wrap wrap, int pixels[2]) {
  const double FURTHEST = 1 << 30;
  double place = clamp((double)coordinate * size - 0.5, -FURTHEST, FURTHEST);
  int first = (int)place - (place < 0), period = wrap == GN_WRAP_MIRROR ? 2 * size : size;
  for (int i = 0; i < 2; i++) {
    int pixel = first + i;
    if (wrap == GN_WRAP_CLAMP) pixel = (int)clamp(pixel, 0, size - 1);
    if (pixel < 0 || pixel >= period) pixel = (pixel % period + period) % period;
    pixels[i] = pixel < size ? pixel : period - 1 - pixel;
  }
  return (float)(place - first);
}

// Bilinear, from 0 to 1.
static inline float cutout_sample(const cutout *c, int plane, float u, float v) {
  int x[2], y[2];
  float across = wrap_coordinate(u, c->width, c->wraps[0], x);
  float up = wrap_coordinate(v, c->height, c->wraps[1], y), rows[2];
  for (int i = 0; i < 2; i++) {
    const uint8_t *row = c->bytes + (size_t)(plane * c->height + y[i]) * (size_t)c->width;
    rows[i] = (float)row[x[0]] + across * (float)(row[x[1]] - row[x[0]]);
  }
  return (rows[0] + up * (rows[1] - rows[0])) / 255;
}
