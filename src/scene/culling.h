// Finds the casters, and the clusters of their triangles, that matter to a query.
#pragma once

#include "geometry/cells.h"
#include "scene/caster.h"

// It judges bounds in a space of the caller's choosing.
typedef struct culling_query {
  vec3 eye;
  mat4 space_from_eye;  // Affine or projective.
  overlap (*test)(const void *user, box bounds);
  const void *user;
  uint32_t light_bit;  // Casters that ignore it are left out.
  unsigned groups;     // A bit for each that is to be searched.
} culling_query;

// Each stops, and returns false, if its visitor does. `bounds` are in the query's space.
typedef bool (*caster_visitor)(void *user, const caster *caster, box bounds);
bool gn_cull_casters(const caster_set *set, const culling_query *query, caster_visitor visit,
                     void *user);

// Runs of the mesh's triangles, in order and as long as can be. A posed caster has one.
typedef bool (*run_visitor)(void *user, uint32_t first, uint32_t count);
bool gn_cull_clusters(const caster *caster, const culling_query *query, run_visitor visit,
                      void *user);
