// A mesh: its shape on the CPU, and its copy on the GPU.
#pragma once

#include "geometry/bulge.h"
#include "geometry/mesh_bvh.h"
#include "geometry/ray_tree.h"
#include "geometry/silhouette.h"
#include "geometry/thin_edges.h"
#include "scene/cutout.h"

typedef enum mesh_packing { FOR_RAYS, FOR_PAGES, FOR_BATCHES, PACKING_COUNT } mesh_packing;

typedef struct mesh {
  shape shape;
  cutout *cutout;  // NULL if it is opaque.
  float alpha_cutoff, deviation;
  struct caster *first_caster;
  uint64_t rested_in;  // The resting_version in which one of its casters last stopped resting.

  // A caster that the host draws has a mesh of its own, whose shape gives only its bounds.
  gn_draw_callback draw;
  void *user;

  uint64_t version;  // Counts from 1, and rises whenever the vertices move.

  // The scene's meshes are listed by when they were made or last moved.
  struct mesh *changed_before, *changed_after;
  uint64_t changed_at;  // The scene's mesh_version then.

  struct mesh_copy {
    uint64_t version;
    uint32_t vertex_count;
  } uploaded, in_adjacency;  // What each was made from.
  adjacency adjacency;       // Only for shadow volumes.
  uint32_t vertex_array;
  buffer positions, uvs, indices;
  pool_place places[PACKING_COUNT];

  // Only for the CPU back end.
  mesh_bvh bvh;
  uint64_t traced_version;
  bulge *bulges;
  bool has_normals;  // The bulges are from the host's.
  bulge_scratch bulge_scratch;

  // Only for exact shadows on GL.
  ray_tree rays;
  thin_edges thin_edges;
  buffer thin_indices;
  uint32_t thin_vertex_count;

  size_t bucket;  // Scratch for draw lists.
} mesh;

bool gn_mesh_prepare_adjacency(host *host, mesh *mesh);

// Brings the BVH and the bulges up to date.
bool gn_mesh_prepare_for_tracing(host *host, mesh *mesh);

// The second takes the normals of a soup that has just given the mesh its shape, after the first.
bool gn_mesh_reserve_bulges(host *host, mesh *mesh);
void gn_mesh_take_normals(const host *host, mesh *mesh, const soup *soup);

// Frees all but the cut-out and the GL objects.
void gn_mesh_release(host *host, mesh *mesh);

static inline struct mesh_copy mesh_as_copied(const mesh *mesh) {
  return (struct mesh_copy){mesh->version, mesh->shape.vertex_count};
}
