// Every mesh's ray tree in one texture, and every cut-out's alpha in another.
#pragma once

#include "shadow/common/mesh_texture.h"
#include "shadow/technique.h"

// Starts as all zeros.
typedef struct mesh_pool {
  mesh_texture trees;
  texture alphas;
  size_t alpha_pixels;  // In use.
  uint64_t alpha_layout;
} mesh_pool;

// Builds, refits and uploads whatever is new or has moved.
bool gn_mesh_pool_update(device *device, mesh_pool *pool, const scene *scene);

void gn_mesh_pool_destroy(device *device, mesh_pool *pool);
