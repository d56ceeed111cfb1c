// A mesh: its shape on the CPU, and its copy on the GPU.
#pragma once

#include "geometry/ray_tree.h"
#include "geometry/silhouette.h"
#include "geometry/thin_edges.h"
#include "scene/cutout.h"

// Vertex attribute locations, as shadow/common/caster.glsl declares them.
enum { ATTRIBUTE_POSITION, ATTRIBUTE_UV, FIRST_INSTANCE_ATTRIBUTE, INSTANCE_ATTRIBUTES = 5 };

typedef enum mesh_packing { FOR_RAYS, FOR_PAGES, PACKING_COUNT } mesh_packing;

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

  struct mesh_copy {
    uint64_t version;
    uint32_t vertex_count;
  } uploaded, in_adjacency;  // What each was made from.
  adjacency adjacency;       // Only for shadow volumes.
  GLuint vertex_array;
  buffer positions, uvs, indices;
  pool_place places[PACKING_COUNT];

  // Only for exact shadows.
  ray_tree rays;
  thin_edges thin_edges;
  buffer thin_indices;
  uint32_t thin_vertex_count;

  size_t bucket;  // Scratch for draw lists.
} mesh;

// Brings the GPU's copy up to date.
bool gn_mesh_upload(device *device, mesh *mesh);

bool gn_mesh_prepare_adjacency(host *host, mesh *mesh);

// Builds the ray tree and the thin edges, if it has not. The mesh must have been uploaded.
bool gn_mesh_prepare_for_rays(device *device, mesh *mesh);

// Frees all but the cut-out.
void gn_mesh_release(device *device, mesh *mesh);

static inline struct mesh_copy mesh_as_copied(const mesh *mesh) {
  return (struct mesh_copy){mesh->version, mesh->shape.vertex_count};
}

static inline size_t mesh_gpu_bytes(const mesh *mesh) {
  return mesh->positions.bytes + mesh->uvs.bytes + mesh->indices.bytes + mesh->thin_indices.bytes;
}
