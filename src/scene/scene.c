#include "scene/scene.h"

// Refitting more than this for GL's rays in a frame takes too long.
enum { MOST_REFIT_TRIANGLES = 100000 };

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

static bool is_asked_for_rays(const scene *scene) {
  FOR_EACH_LIVE (const light, light, scene->lights)
    if (light->technique == GN_TECHNIQUE_EXACT) return true;
  return false;
}

void gn_scene_note_deformed(scene *scene, mesh *mesh) {
  size_t refit = scene->refit_triangles + mesh->shape.triangle_count;
  mesh->is_deforming =
      (mesh->is_deforming || refit > MOST_REFIT_TRIANGLES) && !is_asked_for_rays(scene);
  if (!mesh->is_deforming) scene->refit_triangles = refit;
  mesh->version++;
  mesh->rigid_from = scene->caster_set.frame + FRAMES_TO_SETTLE;
  gn_skin_refit(&mesh->skin, &mesh->shape);
  gn_scene_note_mesh(scene, mesh);
  gn_casters_note_deformed(&scene->caster_set, mesh);
}

// A mesh that has come to rest is rigid again. Its casters leave the group that is being searched.
static void settle_meshes(scene *scene) {
  caster_set *set = &scene->caster_set;
  const caster_group *group = &set->groups[DEFORMING_GROUP];
  for (size_t i = 0; i < group->members.count; i++) {
    const caster *caster = group->members.items[i];
    if (caster->pose || caster->mesh->rigid_from > set->frame) continue;
    caster->mesh->is_deforming = false;
    gn_scene_note_mesh(scene, caster->mesh);
    gn_casters_note_deformed(set, caster->mesh);
  }
}

bool gn_scene_prepare(host *host, scene *scene, vec3 eye) {
  settle_meshes(scene);
  scene->refit_triangles = 0;
  return gn_casters_prepare(host, &scene->caster_set, eye);
}

bool gn_scene_add_pose(host *host, scene *scene, caster *caster) {
  uint64_t id = 0;
  caster->pose = gn_pool_add(host, &scene->poses, sizeof(pose), &id);
  if (caster->pose) *caster->pose = (pose){id, .copy.slot = 2 * pool_slot_of(id) + 1};
  return caster->pose;
}

void gn_scene_drop_pose(host *host, scene *scene, caster *caster) {
  pose *pose = caster->pose;
  if (!pose) return;
  gn_pose_release_copy(host, pose);
  gn_free(host, pose->joints.items);
  gn_free(host, pose->vertices.items);
  gn_pool_remove(host, &scene->poses, pose->id);
  caster->pose = NULL;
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

void gn_scene_bound_host_drawn(scene *scene, const mesh *mesh, compact_box bounds) {
  mesh->shape.clusters.items[0].bounds = bounds;
  gn_casters_note_deformed(&scene->caster_set, mesh);
}

void gn_scene_drop_if_host_drawn(host *host, scene *scene, mesh *mesh) {
  if (!mesh->draw) return;
  scene->host_drawn_casters--;
  gn_shape_destroy(host, &mesh->shape);
  gn_free(host, mesh);
}

void gn_scene_destroy(host *host, scene *scene) {
  FOR_EACH_LIVE (caster, caster, scene->casters) gn_scene_drop_pose(host, scene, caster);
  FOR_EACH_LIVE (caster, caster, scene->casters)
    gn_scene_drop_if_host_drawn(host, scene, caster->mesh);
  gn_pool_destroy(host, &scene->poses);
  gn_casters_destroy(host, &scene->caster_set);
  gn_pool_destroy(host, &scene->meshes);
  gn_pool_destroy(host, &scene->casters);
  gn_pool_destroy(host, &scene->lights);
}
