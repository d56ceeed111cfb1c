#include "scene/scene.h"

static bool upload_meshes(device *device, scene *scene) {
  FOR_EACH_LIVE (mesh, mesh, scene->meshes)
    if (!gn_mesh_upload(device, mesh)) return false;
  scene->uploaded_version = scene->mesh_version;
  return true;
}

bool gn_scene_prepare(device *device, scene *scene, vec3 eye) {
  return (scene->uploaded_version == scene->mesh_version || upload_meshes(device, scene)) &&
         gn_casters_prepare(device->host, &scene->caster_set, eye);
}

void gn_scene_release_mesh(device *device, scene *scene, mesh *mesh) {
  gn_casters_note_destroyed(&scene->caster_set, mesh);
  scene->triangles -= mesh->shape.triangle_count;
  if (mesh->version > 1) scene->deforming_triangles -= mesh->shape.triangle_count;
  if (mesh->cutout) gn_cutout_release(device, &scene->cutouts, mesh->cutout);
  gn_mesh_release(device, mesh);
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

uint64_t gn_scene_gpu_bytes(const scene *scene) {
  uint64_t bytes = 0;
  FOR_EACH_LIVE (const mesh, mesh, scene->meshes) bytes += mesh_gpu_bytes(mesh);
  for (const cutout *c = scene->cutouts; c; c = c->next) bytes += gn_texture_bytes(&c->texture);
  return bytes;
}

void gn_scene_destroy(device *device, scene *scene) {
  FOR_EACH_LIVE (caster, caster, scene->casters)
    gn_scene_drop_if_host_drawn(device->host, scene, caster->mesh);
  FOR_EACH_LIVE (mesh, mesh, scene->meshes) gn_scene_release_mesh(device, scene, mesh);
  gn_casters_destroy(device->host, &scene->caster_set);
  gn_pool_destroy(device->host, &scene->meshes);
  gn_pool_destroy(device->host, &scene->casters);
  gn_pool_destroy(device->host, &scene->lights);
}
