#include "api/context.h"

static bool read_bounds(host *host, const float *low, const float *high, compact_box *out) {
  if (!low || !high) return FAIL(host, GN_ERROR_NULL_ARGUMENT, "low or high is NULL");
  box bounds = {vec3_from_floats(low), vec3_from_floats(high)};
  double size = vec3_length(box_size(bounds));
  *out = (compact_box){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
  return REQUIRE(isfinite(size), host, GN_ERROR_NOT_FINITE, "The caster's bounds are not finite") &&
         REQUIRE(size > 0 && !box_is_empty(bounds), host, GN_ERROR_BAD_VALUE,
                 "The caster's bounds are empty");
}

static mesh *find_or_make_mesh(gn_context *gn, const gn_caster_desc *d) {
  host *host = &gn->host;
  if (!d->draw) return gn_look_up(host, &gn->scene.meshes, "mesh", d->mesh.id);
  bool is_valid = REQUIRE(gn->gl, host, GN_ERROR_NEEDS_GL,
                          "The caster has a draw callback, and the context has no GL") &&
                  REQUIRE(!d->mesh.id, host, GN_ERROR_BAD_VALUE, "Both mesh and draw are given") &&
                  read_bounds(host, d->bounds[0], d->bounds[1], &(compact_box){0});
  return is_valid ? gn_scene_add_host_drawn(host, &gn->scene, d) : NULL;
}

static bool check_share(host *host, const char *field, float share, const mesh *mesh) {
  return REQUIRE(share >= 0 && share <= 1, host, GN_ERROR_BAD_VALUE,
                 "%s is %g, and not from 0 to 1", field, share) &&
         REQUIRE(share == 0 || !mesh->draw, host, GN_ERROR_BAD_VALUE,
                 "%s is %g, but a caster with a draw callback cannot be glass", field, share);
}

static bool read_transparency(host *host, float transparency, const mesh *mesh, glazing *out) {
  out->opacity = 1 - transparency;
  return check_share(host, "transparency", transparency, mesh);
}

static glazing with_default_tint(glazing glazing, const mesh *mesh) {
  for (int i = 0; glazing.has_default_tint && i < 3; i++) glazing.tint[i] = mesh_has_tints(mesh);
  return glazing;
}

static bool read_tint(host *host, const float tint[3], const mesh *mesh, glazing *out) {
  for (int i = 0; i < 3; i++) {
    if (!check_share(host, "A share in tint", tint[i], mesh)) return false;
    out->tint[i] = tint[i];
  }
  out->has_default_tint = tint[0] == 0 && tint[1] == 0 && tint[2] == 0;
  *out = with_default_tint(*out, mesh);
  return true;
}

gn_caster gn_caster_create(gn_context *gn, const gn_caster_desc *desc) {
  gn_caster_desc d;
  gn_caster handle = {0};
  mat4 transform;
  if (!gn || !READ_STRUCT(&gn->host, gn_caster_desc, desc, &d) ||
      !gn_read_affine(&gn->host, "world_from_mesh", d.world_from_mesh, d.world_from_mesh_f64,
                      &transform) ||
      !gn_casters_reserve(&gn->host, &gn->scene.caster_set, gn->scene.casters.live + 1))
    return handle;
  mesh *mesh = find_or_make_mesh(gn, &d);
  glazing glazing;
  bool is_valid = mesh && read_transparency(&gn->host, d.transparency, mesh, &glazing) &&
                  read_tint(&gn->host, d.tint, mesh, &glazing);
  caster *caster =
      is_valid ? gn_pool_add(&gn->host, &gn->scene.casters, sizeof *caster, &handle.id) : NULL;
  if (mesh && !caster) gn_scene_drop_if_host_drawn(&gn->host, &gn->scene, mesh);
  if (!caster) return handle;
  gn_caster_attach(caster, mesh, &transform);
  scene_count_placed(&gn->scene, mesh, 1);
  caster->glazing = glazing;
  caster->is_drawn_whole = d.drawn_whole;
  caster->ignored_lights = d.ignored_lights;
  gn_caster_set_enabled(&gn->scene.caster_set, caster, !d.disabled);
  return handle;
}

static gn_result move(gn_context *gn, gn_caster handle, const float *floats,
                      const double *doubles) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  caster *caster = find_caster(gn, handle);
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
  struct caster *found = find_caster(gn, caster);
  if (found) gn_caster_set_enabled(&gn->scene.caster_set, found, enabled);
  return outcome(gn, found);
}

gn_result gn_caster_ignore(gn_context *gn, gn_caster caster, uint32_t ignored_lights) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  struct caster *found = find_caster(gn, caster);
  if (found) gn_caster_set_ignored(&gn->scene.caster_set, found, ignored_lights);
  return outcome(gn, found);
}

gn_result gn_caster_fade(gn_context *gn, gn_caster caster, float transparency) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  struct caster *found = find_caster(gn, caster);
  if (!found) return gn->host.last_error;
  glazing glazing = found->glazing;
  bool is_valid = read_transparency(&gn->host, transparency, found->mesh, &glazing);
  if (is_valid) gn_caster_set_glazing(&gn->scene.caster_set, found, glazing);
  return outcome(gn, is_valid);
}

gn_result gn_caster_tint(gn_context *gn, gn_caster caster, const float *tint) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  struct caster *found = find_caster(gn, caster);
  if (!found) return gn->host.last_error;
  glazing glazing = found->glazing;
  bool is_valid = REQUIRE(tint, &gn->host, GN_ERROR_NULL_ARGUMENT, "tint is NULL") &&
                  read_tint(&gn->host, tint, found->mesh, &glazing);
  if (is_valid) gn_caster_set_glazing(&gn->scene.caster_set, found, glazing);
  return outcome(gn, is_valid);
}

gn_result gn_caster_set_bounds(gn_context *gn, gn_caster caster, const float *low,
                               const float *high) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  const struct caster *found = find_caster(gn, caster);
  compact_box bounds;
  bool is_valid = found &&
                  REQUIRE(found->mesh->draw, &gn->host, GN_ERROR_BAD_VALUE,
                          "Only a caster with a draw callback is given bounds") &&
                  read_bounds(&gn->host, low, high, &bounds);
  if (is_valid) gn_scene_bound_host_drawn(&gn->scene, found->mesh, bounds);
  return outcome(gn, is_valid);
}

gn_result gn_caster_set_mesh(gn_context *gn, gn_caster caster, gn_mesh mesh) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  scene *scene = &gn->scene;
  struct caster *found = find_caster(gn, caster);
  struct mesh *next = found ? gn_look_up(&gn->host, &scene->meshes, "mesh", mesh.id) : NULL;
  if (!next || !REQUIRE(!found->mesh->draw, &gn->host, GN_ERROR_BAD_VALUE,
                        "A caster with a draw callback cannot have a mesh"))
    return gn->host.last_error;
  if (next == found->mesh) return GN_OK;
  scene_count_placed(scene, next, 1);
  scene_count_placed(scene, found->mesh, -1);
  found->glazing = with_default_tint(found->glazing, next);
  gn_fit_pose_to(gn, found, next);
  gn_caster_swap_mesh(&scene->caster_set, found, next);
  return GN_OK;
}

gn_result gn_caster_destroy(gn_context *gn, gn_caster caster) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  if (!caster.id) return GN_OK;
  struct caster *found = find_caster(gn, caster);
  if (!found) return gn->host.last_error;
  scene_count_placed(&gn->scene, found->mesh, -1);
  gn_caster_detach(&gn->scene.caster_set, found);
  gn_fit_pose_to(gn, found, NULL);
  gn_scene_drop_if_host_drawn(&gn->host, &gn->scene, found->mesh);
  gn_pool_remove(&gn->host, &gn->scene.casters, caster.id);
  return GN_OK;
}

static bool read_sections(host *host, const double *planes, uint32_t count, sections *out) {
  out->count = (int)count;
  bool is_valid =
      gn_check_outside_callback(host) &&
      REQUIRE(count <= MAX_SECTIONS, host, GN_ERROR_TOO_LARGE,
              "There are %u section planes, and there can be %d", count, MAX_SECTIONS) &&
      REQUIRE(planes || !count, host, GN_ERROR_NULL_ARGUMENT, "planes is NULL");
  for (size_t i = 0; is_valid && i < count; i++)
    is_valid = gn_read_plane(host, "A section plane", planes + 4 * i, &out->planes[i]);
  return is_valid;
}

// A host may give the same planes in every frame, and keep its caches.
gn_result gn_cut_casters(gn_context *gn, const double *planes, uint32_t count) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  sections *old = &gn->scene.sections, given = {.version = old->version + 1};
  if (!read_sections(&gn->host, planes, count, &given)) return gn->host.last_error;
  bool is_same = given.count == old->count;
  for (int i = 0; i < given.count; i++)
    is_same &= vec3_equal(vec4_xyz(given.planes[i]), vec4_xyz(old->planes[i])) &&
               given.planes[i].w == old->planes[i].w;
  if (!is_same) *old = given;
  return GN_OK;
}
