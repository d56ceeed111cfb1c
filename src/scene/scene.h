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
  pool meshes, casters, lights, poses;
  cutout *cutouts;
  caster_set caster_set;
  sections sections;
  size_t host_drawn_casters, deviating_meshes;
  uint64_t lights_made;
  uint64_t mesh_version;   // Rises whenever a mesh is made or moved.
  size_t triangles;        // In the meshes.
  size_t refit_triangles;  // In those that have moved since the last frame, and that rays follow.
  int64_t placed_triangles, skinned_triangles;  // In all the casters, and in those with a skin.
  mesh *latest_mesh;                            // The last to be made or moved.
} scene;

static inline void scene_count_placed(scene *scene, const mesh *mesh, int64_t casters) {
  scene->placed_triangles += casters * mesh->shape.triangle_count;
  if (mesh->skin.joint_count) scene->skinned_triangles += casters * mesh->shape.triangle_count;
}

// Call it when a mesh is made or moved.
void gn_scene_note_mesh(scene *scene, mesh *mesh);

// Call it when a mesh's vertices have moved.
void gn_scene_note_deformed(scene *scene, mesh *mesh);

// Starts a frame, or a query.
bool gn_scene_prepare(host *host, scene *scene, vec3 eye);

// Gives a caster that has no pose one with no joints yet. The second does nothing if it has none.
bool gn_scene_add_pose(host *host, scene *scene, caster *caster);
void gn_scene_drop_pose(host *host, scene *scene, caster *caster);

// Goes through the meshes that have been made or moved since a mesh_version, and no others.
mesh *gn_first_changed(const scene *scene, uint64_t since);
#define FOR_EACH_CHANGED(item, scene, since) /* NOLINTNEXTLINE(bugprone-macro-parentheses) */ \
  for (struct mesh *item = gn_first_changed(scene, since); item; item = item->changed_after)

// Frees what a mesh holds, and leaves its place in the pool.
void gn_scene_release_mesh(host *host, scene *scene, mesh *mesh);

// The mesh of a caster that has a draw callback. It belongs to that caster. NULL on failure.
mesh *gn_scene_add_host_drawn(host *host, scene *scene, const gn_caster_desc *desc);
void gn_scene_bound_host_drawn(scene *scene, const mesh *mesh, compact_box bounds);
void gn_scene_drop_if_host_drawn(host *host, scene *scene, mesh *mesh);

// Its meshes must have been released.
void gn_scene_destroy(host *host, scene *scene);
