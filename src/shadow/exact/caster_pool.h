// The casters' trees in one texture: the resting ones' and then the moving ones', walked as one.
#pragma once

#include "shadow/exact/mesh_pool.h"

// Starts as all zeros.
typedef struct caster_pool {
  texture nodes;
  size_t texels;    // In use.
  vec3 origin;      // Of the positions in it, in the world.
  uint64_t layout;  // Of the meshes, when it was made.
  group_reader read[GROUP_COUNT];
  ARRAY(texel) scratch;
} caster_pool;

bool gn_caster_pool_update(const job *job, caster_pool *pool, const mesh_pool *meshes);
void gn_caster_pool_destroy(device *device, caster_pool *pool);
