#include "scene/scene.h"

static void unlist(scene *scene, mesh *mesh) {
  if (scene->latest_mesh == mesh) scene->latest_mesh = mesh->changed_before;
  if (mesh->changed_before) mesh->changed_before->changed_after = mesh->changed_after;
  if (mesh->changed_after) mesh->changed_after->changed_before = mesh->changed_before;
  mesh->changed_before = mesh->changed_after = NULL;
}

void gn_scene_note_mesh(scene *scene, mesh *mesh) {
  unlist(scene, mesh);
  mesh->changed_at = ++scene->mesh_version;
  mesh->changed_before = scene->latest_mesh;
  if (scene->latest_mesh) scene->latest_mesh->changed_after = mesh;
  scene->latest_mesh = mesh;
}

mesh *gn_first_changed(const scene *scene, uint64_t since) {
  mesh *first = NULL;
  for (mesh *m = scene->latest_mesh; m && m->changed_at > since; m = m->changed_before) first = m;
  return first;
}

void gn_scene_release_mesh(host *host, scene *scene, mesh *mesh) {
  unlist(scene, mesh);
  gn_casters_note_destroyed(&scene->caster_set, mesh);
  scene->deviating_meshes -= mesh->deviation > 0;
  scene->triangles -= mesh->shape.triangle_count;
  if (mesh->version > 1) scene->deforming_triangles -= mesh->shape.triangle_count;
  if (mesh->cutout) gn_cutout_release(host, &scene->cutouts, mesh->cutout);
  gn_mesh_release(host, mesh);
}

// Its one triangle runs from corner to corner of the bounds.
mesh *gn_scene_add_host_drawn(host *host, scene *scene, const gn_caster_desc *desc) {
  const uint32_t indices[3] = {0, 1, 1};
  soup corners = {(const char *)desc->bounds,
                  NULL,
                  (const char *)indices,
                  sizeof *desc->bounds,
                  0,
                  sizeof *indices,
                  2,
                  1};
  mesh *mesh = NEW(host, struct mesh, 1);
  if (!mesh || !gn_shape_create(host, &corners, &mesh->shape)) {
    gn_free(host, mesh);
    return NULL;
  }
  mesh->draw = desc->draw;
  mesh->user = desc->user;
  scene->host_drawn_casters++;
  return mesh;
}

void gn_scene_drop_if_host_drawn(host *host, scene *scene, mesh *mesh) {
  if (!mesh->draw) return;
  scene->host_drawn_casters--;
  gn_shape_destroy(host, &mesh->shape);
  gn_free(host, mesh);
}

void gn_scene_destroy(host *host, scene *scene) {
  FOR_EACH_LIVE (caster, caster, scene->casters)
    gn_scene_drop_if_host_drawn(host, scene, caster->mesh);
  gn_casters_destroy(host, &scene->caster_set);
  gn_pool_destroy(host, &scene->meshes);
  gn_pool_destroy(host, &scene->casters);
  gn_pool_destroy(host, &scene->lights);
}
