// The meshes and the casters, as the GPU culls them. Only what changes is uploaded again.
#pragma once

#include "shadow/common/mesh_texture.h"

// lists.glsl's Caster.
typedef struct gpu_caster {
  double world_from_mesh_rows[3][4];
  float low[3];
  uint32_t ignored_lights;
  float high[3];
  uint32_t material;  // 0 if it is opaque, else its cut-out's number.
  float cutoff, deviation, rounding;
  uint32_t first_texel, padding[4];
} gpu_caster;

typedef struct gpu_group {
  buffer records;
  uint64_t layout;  // Of the meshes, when they were made.
  group_reader read;
  int bundles;
  size_t clusters;
  bool deviates;
  ARRAY(const cutout *) cutouts;  // By material, from 1.
} gpu_group;

// Starts as all zeros.
typedef struct gpu_casters {
  mesh_texture meshes;
  gpu_group groups[GROUP_COUNT];
  ARRAY(gpu_caster) scratch;
} gpu_casters;

bool gn_gpu_casters_update(device *device, gpu_casters *casters, const scene *scene);
void gn_gpu_casters_destroy(device *device, gpu_casters *casters);
