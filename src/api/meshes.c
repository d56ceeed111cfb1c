#include "api/gl_side.h"

// Draw calls count indices in 31 bits; this leaves room, and is more than a GPU holds.
static const size_t MAX_MESH_SIZE = (size_t)1 << 28;

static bool check_positions(host *host, const soup *soup) {
  if (!soup->positions) return FAIL(host, GN_ERROR_NULL_ARGUMENT, "positions is NULL");
  if (soup->position_stride < sizeof(float[3]))
    return FAIL(host, GN_ERROR_BAD_VALUE, "position_stride is %zu, and counts bytes",
                soup->position_stride);
  if (soup->normal_stride < sizeof(float[3]))
    return FAIL(host, GN_ERROR_BAD_VALUE, "normal_stride is %zu, and counts bytes",
                soup->normal_stride);
  for (size_t v = 0; v < soup->vertex_count; v++) {
    float p[3], uv[3] = {0}, n[3] = {0};
    gn_soup_position(soup, v, p);
    if (soup->uvs) gn_soup_uv(soup, v, uv);
    if (soup->normals) gn_soup_normal(soup, v, n);
    if (!isfinite((double)p[0] + p[1] + p[2] + uv[0] + uv[1] + n[0] + n[1] + n[2]))
      return FAIL(host, GN_ERROR_NOT_FINITE, "Vertex %zu is not finite", v);
  }
  return true;
}

static bool check_indices(host *host, const soup *soup) {
  for (size_t i = 0; i < 3 * (size_t)soup->triangle_count; i++)
    if (gn_soup_index(soup, i) >= soup->vertex_count)
      return FAIL(host, GN_ERROR_BAD_INDEX, "Index %zu is %u, but there are %u vertices", i,
                  gn_soup_index(soup, i), soup->vertex_count);
  return true;
}

static bool check_counts(host *host, const gn_mesh_desc *d, size_t corners) {
  return REQUIRE(d->indices || !d->index_count, host, GN_ERROR_NULL_ARGUMENT,
                 "index_count is set, but indices is NULL") &&
         REQUIRE(corners && d->vertex_count, host, GN_ERROR_EMPTY_MESH,
                 "The mesh has %zu vertices and %zu indices", d->vertex_count, d->index_count) &&
         REQUIRE(corners % 3 == 0, host, GN_ERROR_BAD_INDEX,
                 "%zu corners do not make whole triangles", corners) &&
         REQUIRE(corners / 3 <= MAX_MESH_SIZE && d->vertex_count <= MAX_MESH_SIZE, host,
                 GN_ERROR_TOO_LARGE, "A mesh can have %zu triangles and as many vertices",
                 MAX_MESH_SIZE) &&
         REQUIRE((unsigned)d->index_type <= GN_INDEX_UINT16, host, GN_ERROR_BAD_VALUE,
                 "index_type is %d", (int)d->index_type) &&
         REQUIRE(d->deviation >= 0 && isfinite(d->deviation), host, GN_ERROR_BAD_VALUE,
                 "deviation is %g", d->deviation);
}

static bool check_cutout(gn_context *gn, const gn_mesh_desc *d) {
  host *host = &gn->host;
  uint32_t most = gn->max_size;
  return REQUIRE(d->uvs, host, GN_ERROR_NULL_ARGUMENT, "A picture is given, but uvs is NULL") &&
         REQUIRE(!d->tint_stride || d->tint_stride >= 3, host, GN_ERROR_BAD_VALUE,
                 "tint_stride is %zu, and counts bytes", d->tint_stride) &&
         REQUIRE(!d->uv_stride || d->uv_stride >= sizeof(float[2]), host, GN_ERROR_BAD_VALUE,
                 "uv_stride is %zu, and counts bytes", d->uv_stride) &&
         REQUIRE(d->alpha_width && d->alpha_height, host, GN_ERROR_BAD_VALUE,
                 "The alpha picture is %ux%u", d->alpha_width, d->alpha_height) &&
         REQUIRE(d->alpha_width <= most && d->alpha_height <= most, host, GN_ERROR_TOO_LARGE,
                 "The alpha picture is %ux%u, and the context allows %u", d->alpha_width,
                 d->alpha_height, most) &&
         REQUIRE((unsigned)d->wrap_u <= GN_WRAP_MIRROR && (unsigned)d->wrap_v <= GN_WRAP_MIRROR,
                 host, GN_ERROR_BAD_VALUE, "wrap_u and wrap_v are %d and %d", (int)d->wrap_u,
                 (int)d->wrap_v);
}

static bool has_picture(const gn_mesh_desc *d) { return d->alpha || d->tints; }
static bool is_cut_out(const gn_mesh_desc *d) { return has_picture(d) || d->vertex_alphas; }

static bool read_soup(gn_context *gn, const gn_mesh_desc *d, soup *out) {
  size_t corners = d->indices ? d->index_count : d->vertex_count;
  *out = (soup){
      .positions = d->positions,
      .uvs = has_picture(d) ? d->uvs : NULL,
      .indices = d->indices,
      .position_stride = or_default(d->position_stride, sizeof(float[3])),
      .uv_stride = or_default(d->uv_stride, sizeof(float[2])),
      .index_size = d->index_type == GN_INDEX_UINT16 ? sizeof(uint16_t) : sizeof(uint32_t),
      .vertex_count = (uint32_t)d->vertex_count,
      .triangle_count = (uint32_t)(corners / 3),
      .alphas = (const char *)d->vertex_alphas,
      .alpha_stride = or_default(d->vertex_alpha_stride, 1),
      .normals = d->normals,
      .normal_stride = or_default(d->normal_stride, sizeof(float[3])),
  };
  return check_counts(&gn->host, d, corners) && (!has_picture(d) || check_cutout(gn, d)) &&
         REQUIRE(!is_cut_out(d) || (d->alpha_cutoff >= 0 && d->alpha_cutoff <= 1), &gn->host,
                 GN_ERROR_BAD_VALUE, "alpha_cutoff is %g", d->alpha_cutoff) &&
         check_positions(&gn->host, out) && check_indices(&gn->host, out);
}

// Vertices that different joints move must not weld.
static bool make_shape(host *host, const gn_mesh_desc *d, soup soup, mesh *mesh) {
  if (!gn_read_skin(host, d, &mesh->skin)) return false;
  uint32_t *groups =
      d->joints ? gn_skin_group_vertices(host, &mesh->skin, soup.vertex_count) : NULL;
  soup.groups = groups;
  bool made = (groups || !d->joints) && gn_shape_create(host, &soup, &mesh->shape);
  gn_free(host, groups);
  if (made) gn_skin_refit(&mesh->skin, &mesh->shape);
  return made;
}

static bool fill_mesh(gn_context *gn, const gn_mesh_desc *d, const soup *soup, mesh *mesh) {
  mesh->version = 1;
  mesh->deviation = d->deviation;
  gn->scene.deviating_meshes += mesh->deviation > 0;
  mesh->alpha_cutoff = d->alpha_cutoff > 0 ? d->alpha_cutoff : 0.5F;
  if (d->blends) mesh->alpha_cutoff = 0;
  if (!make_shape(&gn->host, d, *soup, mesh)) return false;
  gn->scene.triangles += mesh->shape.triangle_count;
  if (d->normals && !gn_mesh_reserve_bulges(&gn->host, mesh)) return false;
  if (d->normals) gn_mesh_take_normals(&gn->host, mesh, soup);
  if (!is_cut_out(d)) return true;
  host_picture picture = {.width = 1, .height = 1};
  if (has_picture(d))
    picture = (host_picture){d->alpha,
                             d->tints,
                             or_default(d->alpha_stride, 1),
                             or_default(d->tint_stride, 3),
                             (int)d->alpha_width,
                             (int)d->alpha_height,
                             {d->wrap_u, d->wrap_v}};
  mesh->cutout = gn_cutout_acquire(&gn->host, &gn->scene.cutouts, picture, mesh->changed_at);
  return mesh->cutout;
}

gn_mesh gn_mesh_create(gn_context *gn, const gn_mesh_desc *desc) {
  gn_mesh_desc d;
  soup soup;
  gn_mesh handle = {0};
  if (!gn || !READ_STRUCT(&gn->host, gn_mesh_desc, desc, &d) || !read_soup(gn, &d, &soup))
    return handle;
  mesh *mesh = gn_pool_add(&gn->host, &gn->scene.meshes, sizeof *mesh, &handle.id);
  if (!mesh) return handle;
  mesh->slot = 2 * pool_slot_of(handle.id);
  gn_scene_note_mesh(&gn->scene, mesh);
  if (fill_mesh(gn, &d, &soup, mesh)) return handle;
  gn_mesh_destroy(gn, handle);
  return (gn_mesh){0};
}

static bool update(gn_context *gn, mesh *mesh, const gn_mesh_update_desc *d) {
  soup soup = {.positions = d->positions,
               .position_stride = or_default(d->position_stride, sizeof(float[3])),
               .vertex_count = mesh->shape.source_vertex_count,
               .normals = d->normals,
               .normal_stride = or_default(d->normal_stride, sizeof(float[3]))};
  if (d->vertex_count != soup.vertex_count)
    return FAIL(&gn->host, GN_ERROR_BAD_VALUE, "vertex_count is %zu, but the mesh was made with %u",
                d->vertex_count, soup.vertex_count);
  if (!check_positions(&gn->host, &soup) ||
      (d->normals && !gn_mesh_reserve_bulges(&gn->host, mesh)) ||
      !gn_shape_move(&gn->host, &mesh->shape, &soup))
    return false;
  if (d->normals) gn_mesh_take_normals(&gn->host, mesh, &soup);
  gn_scene_note_deformed(&gn->scene, mesh);
  return true;
}

gn_result gn_mesh_update(gn_context *gn, gn_mesh mesh, const gn_mesh_update_desc *desc) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  gn_mesh_update_desc d;
  struct mesh *found = gn_look_up(&gn->host, &gn->scene.meshes, "mesh", mesh.id);
  return outcome(
      gn, found && READ_STRUCT(&gn->host, gn_mesh_update_desc, desc, &d) && update(gn, found, &d));
}

void gn_release_mesh(gn_context *gn, mesh *mesh) {
  if (gn->gl) gn_gl_release_mesh(gn, mesh);
  gn_scene_release_mesh(&gn->host, &gn->scene, mesh);
}

gn_result gn_mesh_destroy(gn_context *gn, gn_mesh mesh) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  if (!mesh.id) return GN_OK;
  struct mesh *found = gn_look_up(&gn->host, &gn->scene.meshes, "mesh", mesh.id);
  if (!found || !REQUIRE(!found->first_caster, &gn->host, GN_ERROR_MESH_IN_USE,
                         "A caster still uses the mesh"))
    return gn->host.last_error;
  gn_release_mesh(gn, found);
  gn_pool_remove(&gn->host, &gn->scene.meshes, mesh.id);
  return GN_OK;
}
