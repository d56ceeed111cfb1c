// A draw call costs more than a small mesh's triangles. So in a scene of many meshes the small ones
// lie in one texture, and one instanced draw serves all of about a size, by vertex pulling.
#pragma once

#include "scene/draw_list.h"
#include "shadow/common/mesh_texture.h"

// Starts as all zeros.
typedef struct small_meshes {
  mesh_texture corners;  // Three texels for each triangle.
  GLuint vertex_array;   // With only the instances' attributes.
  draw_list merged;      // Scratch.
} small_meshes;

// Does nothing for a scene of few meshes.
bool gn_small_meshes_update(device *device, small_meshes *small, const scene *scene);

// Replaces the batches that are too small for a draw of their own with a few that have no mesh.
// Each of their casters has that many triangles in the texture, the last of them with no area.
bool gn_merge_small_batches(host *host, small_meshes *small, const scene *scene, draw_list *list);

// As caster.glsl takes it: in units that keep it exact in a float.
float gn_small_mesh_place(const mesh *mesh);

void gn_small_meshes_destroy(device *device, small_meshes *small);
