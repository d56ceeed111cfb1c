// The top level that the CPU traces: a wide BVH over one of the scene's groups of casters.
#pragma once

#include "scene/scene.h"

// Matrices are the rows of the linear part.
typedef struct instance {
  float world_from_mesh[3][3], mesh_from_world[3][3];
  float stretch;     // The most that it lengthens a box along any axis.
  float distortion;  // No less than its largest scale over its smallest.
  uint32_t ignored_lights;
  size_t slot;  // In the group's members, where it is NULL if the caster has left since.
  const mesh *mesh;
  vec3 translation;
  double determinant;
} instance;

// Starts as all zeros.
typedef struct top_level {
  const caster_group *group;
  uint64_t version;  // The group's.
  wide_nodes nodes;  // About the group's origin. Each leaf is one instance.
  ARRAY(instance) instances;
} top_level;

// Does nothing unless the group has changed. Otherwise it also brings the group's meshes up to
// date.
bool gn_top_level_update(host *host, const caster_group *group, top_level *level);

void gn_top_level_destroy(host *host, top_level *level);
