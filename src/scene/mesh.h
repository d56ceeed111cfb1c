// A mesh: its shape, and what the techniques derive from that when they first need it.
#pragma once

#include "geometry/bulge.h"
#include "geometry/mesh_bvh.h"
#include "geometry/silhouette.h"
#include "geometry/skin.h"
#include "scene/cutout.h"

typedef struct mesh {
  shape shape;
  skin skin;
  cutout *cutout;      // NULL if it is opaque.
  float alpha_cutoff;  // 0 if it blends.
  float deviation;
  uint32_t slot;  // For tables beside the meshes. The copies in poses have the odd ones.
  struct caster *first_caster;
  uint64_t was_static_in;  // The static_version in which one of its casters last began to move.

  // A caster that the host draws has a mesh of its own, whose shape gives only its bounds.
  gn_draw_callback draw;
  void *user;

  uint64_t version;     // Counts from 1, and rises whenever the vertices move.
  uint64_t rigid_from;  // The frame from which it has come to rest.
  bool is_deforming;    // They move too much for GL's rays to follow, and it casts into maps.

  // The scene's meshes are listed by when they were made or last moved.
  struct mesh *changed_before, *changed_after;
  uint64_t changed_at;  // The scene's mesh_version then.

  bulge *bulges;
  uint64_t bulge_version;
  bool has_normals;  // The bulges are from the host's.
  bulge_scratch bulge_scratch;

  adjacency adjacency;  // Only for shadow volumes.
  uint64_t adjacency_version;
  uint32_t adjacency_vertices;

  mesh_bvh bvh;  // Only for the CPU back end.
  uint64_t bvh_version;
} mesh;

static inline bool mesh_has_tints(const mesh *mesh) {
  return mesh->cutout && mesh->cutout->planes > 1;
}

static inline bool mesh_is_glass(const mesh *mesh) {
  return mesh_has_tints(mesh) || (mesh->cutout && mesh->alpha_cutoff == 0);
}

// Each brings one up to date. The last does the bulges too.
bool gn_mesh_prepare_adjacency(host *host, mesh *mesh);
bool gn_mesh_prepare_bulges(host *host, mesh *mesh);
bool gn_mesh_prepare_for_tracing(host *host, mesh *mesh);

// The second takes the normals of a soup that has just given the mesh its shape, after the first.
bool gn_mesh_reserve_bulges(host *host, mesh *mesh);
void gn_mesh_take_normals(const host *host, mesh *mesh, const soup *soup);

// Frees all but the cut-out.
void gn_mesh_release(host *host, mesh *mesh);
