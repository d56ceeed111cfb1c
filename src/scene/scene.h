// All that casts and all that shines, shared by every view.
#pragma once

#include "scene/caster.h"
#include "scene/light.h"
#include "scene/pool.h"

enum { MAX_SECTIONS = 6 };

// Casters cast only where their dot product with every plane is not negative.
typedef struct sections {
  vec4 planes[MAX_SECTIONS];
  int count;
  uint64_t version;
} sections;

// Starts as all zeros.
typedef struct scene {
  pool meshes, casters, lights;
  cutout *cutouts;
  caster_set caster_set;
  sections sections;
  size_t host_drawn_casters;
  uint64_t mesh_version, uploaded_version;  // The first rises whenever a mesh is made or moved.
  size_t triangles, deforming_triangles;    // In the meshes, and in those that have ever moved.
  uint64_t placed_triangles;                // In all the casters.
  bool is_heavy, suits_pages;               // As shadow/choice.h decides.
} scene;

// Starts a frame: brings the GPU's meshes and the casters' trees up to date.
bool gn_scene_prepare(device *device, scene *scene, vec3 eye);

// Frees what a mesh holds, and leaves its place in the pool.
void gn_scene_release_mesh(device *device, scene *scene, mesh *mesh);

// The mesh of a caster that has a draw callback. It belongs to that caster. NULL on failure.
mesh *gn_scene_add_host_drawn(host *host, scene *scene, const gn_caster_desc *desc);
void gn_scene_drop_if_host_drawn(host *host, scene *scene, mesh *mesh);

uint64_t gn_scene_gpu_bytes(const scene *scene);
void gn_scene_destroy(device *device, scene *scene);
