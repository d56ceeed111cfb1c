// The alpha pictures of cut-out meshes. Meshes that are given equal pictures share one.
#pragma once

#include "gl/texture.h"

// Where something has been put, in one layout of a texture that holds many.
typedef struct pool_place {
  uint64_t layout;
  uint32_t first;
  uint64_t version;  // Of what was put there.
} pool_place;

typedef struct cutout {
  struct cutout *next;
  uint8_t *alpha;
  int width, height;
  size_t users;
  texture texture;
  pool_place place;
} cutout;

typedef struct alpha_picture {
  const uint8_t *first;
  size_t stride;
  int width, height;
} alpha_picture;

// Finds the picture in the list or adds it. NULL on failure.
cutout *gn_cutout_acquire(host *host, cutout **list, alpha_picture picture);
void gn_cutout_release(device *device, cutout **list, cutout *cutout);

// Does nothing the second time.
bool gn_cutout_upload(device *device, cutout *cutout);
