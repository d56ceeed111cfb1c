// Every mesh's ray tree in one texture, and every cut-out's alpha in another.
#pragma once

#include "shadow/technique.h"

enum { POOL_WIDTH = 4096 };  // As in trace.glsl.

// Meshes are added at the end. When there is no room, all that are left are laid out again in a
// larger texture. Starts as all zeros.
typedef struct mesh_pool {
  texture trees, alphas;
  size_t tree_texels, alpha_pixels;  // In use.
  uint64_t layout;                   // Rises whenever meshes change places.
  uint64_t scene_version;
  ARRAY(texel) scratch;  // For meshes that deform.
} mesh_pool;

// Builds, refits and uploads whatever is new or has moved.
bool gn_mesh_pool_update(device *device, mesh_pool *pool, const scene *scene);

void gn_mesh_pool_destroy(device *device, mesh_pool *pool);

// Makes the texture anew, POOL_WIDTH wide, if it holds fewer texels than this.
bool gn_pool_texture_reserve(device *device, texture *texture, texture_format format,
                             size_t texels);
