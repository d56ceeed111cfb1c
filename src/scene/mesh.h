// A mesh: its shape on the CPU, and its copy on the GPU.
#pragma once

#include "geometry/shape.h"
#include "scene/cutout.h"

// Vertex attribute locations, as shadow/common/caster.glsl declares them.
enum { ATTRIBUTE_POSITION, ATTRIBUTE_UV, FIRST_INSTANCE_ATTRIBUTE, INSTANCE_ATTRIBUTES = 5 };

typedef struct mesh {
  shape shape;
  cutout *cutout;  // NULL if it is opaque.
  float alpha_cutoff, deviation;
  struct caster *first_caster;

  bool is_uploaded;
  uint32_t uploaded_vertex_count;
  GLuint vertex_array;
  buffer positions, uvs, indices;

  size_t bucket;  // Scratch for draw lists.
} mesh;

// Brings the GPU's copy up to date.
bool gn_mesh_upload(device *device, mesh *mesh);

// Frees all but the cut-out.
void gn_mesh_release(device *device, mesh *mesh);

static inline size_t mesh_gpu_bytes(const mesh *mesh) {
  return mesh->positions.bytes + mesh->uvs.bytes + mesh->indices.bytes;
}
