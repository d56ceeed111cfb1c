// All that casts and all that shines, shared by every view.
#pragma once

#include "scene/caster.h"
#include "scene/light.h"
#include "scene/pool.h"

// Starts as all zeros.
typedef struct scene {
  pool meshes, casters, lights;
  cutout *cutouts;
  caster_set caster_set;
  bool has_stale_meshes;
} scene;

// Starts a frame: brings the GPU's meshes and the casters' trees up to date.
bool gn_scene_prepare(device *device, scene *scene, vec3 eye);

// Frees what a mesh holds, and leaves its place in the pool.
void gn_scene_release_mesh(device *device, scene *scene, mesh *mesh);

uint64_t gn_scene_gpu_bytes(const scene *scene);
void gn_scene_destroy(device *device, scene *scene);
