// Every mesh in one texture, packed as some technique wants it.
#pragma once

#include "geometry/texel.h"
#include "shadow/uploads.h"

enum { POOL_WIDTH = 4096 };  // As in pooled.glsl.

typedef struct mesh_packer {
  mesh_packing packing;
  size_t (*count_texels)(const mesh *mesh);
  void (*pack)(mesh *mesh, texel *out);  // The mesh has its place by then.
} mesh_packer;

// Meshes are added at the end. When there is no room, all that are left are laid out again in a
// larger texture. Starts as all zeros.
typedef struct mesh_texture {
  texture texture;
  size_t used;
  uint64_t layout;  // Rises whenever meshes change places.
  uint64_t scene_version;
  ARRAY(texel) scratch;  // For meshes that deform.
} mesh_texture;

static inline bool mesh_texture_is_current(const mesh_texture *meshes, const scene *scene) {
  return meshes->texture.name && meshes->scene_version == scene->mesh_version;
}

// Makes the next update lay every mesh out again.
static inline void mesh_texture_forget(mesh_texture *meshes) {
  meshes->layout++;
  meshes->used = 0;
  meshes->scene_version = 0;
}

// Uploads whatever is new or has moved.
bool gn_mesh_texture_update(device *device, mesh_texture *meshes, const scene *scene,
                            const mesh_packer *packer);

void gn_mesh_texture_destroy(device *device, mesh_texture *meshes);

static inline size_t pool_capacity(const texture *texture) {
  return (size_t)texture->shape.height * POOL_WIDTH;
}

// Makes the texture anew, POOL_WIDTH wide, if it holds fewer texels than this.
bool gn_pool_texture_reserve(device *device, texture *texture, texture_format format,
                             size_t texels);
