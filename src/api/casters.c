#include "api/context.h"

static caster *find(gn_context *gn, gn_caster handle) {
  return gn_look_up(&gn->host, &gn->scene.casters, "caster", handle.id);
}

gn_caster gn_caster_create(gn_context *gn, const gn_caster_desc *desc) {
  gn_caster_desc d;
  gn_caster handle = {0};
  mat4 transform;
  if (!gn || !READ_STRUCT(&gn->host, gn_caster_desc, desc, &d)) return handle;
  scene *scene = &gn->scene;
  mesh *mesh = gn_look_up(&gn->host, &scene->meshes, "mesh", d.mesh.id);
  if (!mesh ||
      !gn_read_affine(&gn->host, "world_from_mesh", d.world_from_mesh, d.world_from_mesh_f64,
                      &transform) ||
      !gn_casters_reserve(&gn->host, &scene->caster_set, scene->casters.live + 1))
    return handle;
  caster *caster = gn_pool_add(&gn->host, &scene->casters, sizeof *caster, &handle.id);
  if (!caster) return handle;
  gn_caster_attach(caster, mesh, &transform);
  caster->is_drawn_whole = d.drawn_whole;
  gn_caster_set_enabled(&scene->caster_set, caster, !d.disabled);
  return handle;
}

static gn_result move(gn_context *gn, gn_caster handle, const float *floats,
                      const double *doubles) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  caster *caster = find(gn, handle);
  mat4 transform;
  if (!caster ||
      !REQUIRE(floats || doubles, &gn->host, GN_ERROR_NULL_ARGUMENT, "world_from_mesh is NULL") ||
      !gn_read_affine(&gn->host, "world_from_mesh", floats, doubles, &transform))
    return gn->host.last_error;
  gn_caster_set_transform(&gn->scene.caster_set, caster, &transform);
  return GN_OK;
}

gn_result gn_caster_move(gn_context *gn, gn_caster caster, const float *world_from_mesh) {
  return move(gn, caster, world_from_mesh, NULL);
}

gn_result gn_caster_move_f64(gn_context *gn, gn_caster caster, const double *world_from_mesh) {
  return move(gn, caster, NULL, world_from_mesh);
}

gn_result gn_caster_enable(gn_context *gn, gn_caster caster, bool enabled) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  struct caster *found = find(gn, caster);
  if (found) gn_caster_set_enabled(&gn->scene.caster_set, found, enabled);
  return outcome(gn, found);
}

gn_result gn_caster_destroy(gn_context *gn, gn_caster caster) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  if (!caster.id) return GN_OK;
  struct caster *found = find(gn, caster);
  if (!found) return gn->host.last_error;
  gn_caster_detach(&gn->scene.caster_set, found);
  gn_pool_remove(&gn->host, &gn->scene.casters, caster.id);
  return GN_OK;
}
