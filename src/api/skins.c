// Skins and poses, as the host gives them.
#include "api/gl_side.h"

static size_t joint_size(const gn_mesh_desc *d) {
  static const size_t SIZES[] = {
      [GN_JOINT_UINT16] = 2, [GN_JOINT_UINT8] = 1, [GN_JOINT_UINT32] = 4};
  return SIZES[d->joint_type];
}

static bool check_layout(host *host, const gn_mesh_desc *d) {
  return REQUIRE(d->joints && d->weights, host, GN_ERROR_NULL_ARGUMENT,
                 "Only one of joints and weights is given") &&
         REQUIRE((unsigned)d->joint_type <= GN_JOINT_UINT32, host, GN_ERROR_BAD_VALUE,
                 "joint_type is %d", (int)d->joint_type) &&
         REQUIRE(!d->joint_stride || d->joint_stride >= INFLUENCES * joint_size(d), host,
                 GN_ERROR_BAD_VALUE, "joint_stride is %zu, and counts bytes", d->joint_stride) &&
         REQUIRE(!d->weight_stride || d->weight_stride >= sizeof(float[INFLUENCES]), host,
                 GN_ERROR_BAD_VALUE, "weight_stride is %zu, and counts bytes", d->weight_stride);
}

// A joint with no weight may be anything.
static bool read_influence(host *host, const gn_mesh_desc *d, size_t vertex, influence *out) {
  size_t size = joint_size(d);
  const char *joints =
      (const char *)d->joints + vertex * or_default(d->joint_stride, INFLUENCES * size);
  float weights[INFLUENCES];
  memcpy(weights, (const char *)d->weights + vertex * or_default(d->weight_stride, sizeof weights),
         sizeof weights);
  double sum = (double)weights[0] + weights[1] + weights[2] + weights[3];
  if (!isfinite(sum))
    return FAIL(host, GN_ERROR_NOT_FINITE, "Vertex %zu has a weight that is not finite", vertex);
  *out = (influence){.weights = {1}};
  for (size_t k = 0; k < INFLUENCES; k++) {
    uint32_t joint = gn_read_unsigned(joints + k * size, size);
    if (weights[k] < 0)
      return FAIL(host, GN_ERROR_BAD_VALUE, "Vertex %zu has a weight of %g", vertex, weights[k]);
    if (weights[k] > 0 && joint >= GN_MAX_JOINTS)
      return FAIL(host, GN_ERROR_TOO_LARGE, "Vertex %zu has joint %u, and there can be %d", vertex,
                  joint, GN_MAX_JOINTS);
    if (sum > 0) out->weights[k] = (float)(weights[k] / sum);
    if (weights[k] > 0) out->joints[k] = joint + 1;
  }
  return true;
}

bool gn_read_skin(host *host, const gn_mesh_desc *d, skin *out) {
  if (!d->joints && !d->weights) return true;
  if (!check_layout(host, d)) return false;
  out->influences = NEW(host, influence, d->vertex_count);
  if (!out->influences) return false;
  for (size_t v = 0; v < d->vertex_count; v++) {
    if (!read_influence(host, d, v, &out->influences[v])) return false;
    for (int k = 0; k < INFLUENCES; k++)
      out->joint_count = (uint32_t)greater(out->joint_count, out->influences[v].joints[k] + 1);
  }
  out->bounds = NEW(host, compact_box, out->joint_count);
  return out->bounds;
}

static bool check_pose(host *host, const skin *skin, const float *matrices, size_t count) {
  if (!REQUIRE(skin->joint_count, host, GN_ERROR_BAD_VALUE, "The caster has no mesh with joints") ||
      !REQUIRE(matrices, host, GN_ERROR_NULL_ARGUMENT, "joint_matrices is NULL") ||
      !REQUIRE(count <= GN_MAX_JOINTS, host, GN_ERROR_TOO_LARGE,
               "joint_count is %zu, and there can be %d", count, GN_MAX_JOINTS) ||
      !REQUIRE(count + 1 >= skin->joint_count, host, GN_ERROR_BAD_VALUE,
               "joint_count is %zu, and the mesh uses joint %u", count, skin->joint_count - 2))
    return false;
  for (size_t j = 0; j < count; j++)
    if (!gn_read_affine(host, "a joint's matrix", matrices + 16 * j, NULL, &(mat4){0}))
      return false;
  return true;
}

// Returns whether any has changed.
static bool store_joints(pose *pose, const float *matrices, size_t count) {
  bool has_changed = pose->joints.count != count + 1;
  pose->joints.items[0] = (joint_matrix){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
  for (size_t j = 0; j < count; j++) {
    for (size_t i = 0; i < 12; i++) {
      float *own = &pose->joints.items[j + 1].rows[i % 3][i / 3],
            given = matrices[16 * j + i / 3 * 4 + i % 3];
      has_changed = has_changed || *own != given;
      *own = given;
    }
  }
  pose->joints.count = count + 1;
  return has_changed;
}

gn_result gn_caster_pose(gn_context *gn, gn_caster caster, const float *joint_matrices,
                         uint32_t joint_count) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  host *host = &gn->host;
  struct caster *found = find_caster(gn, caster);
  if (!found || !check_pose(host, &found->mesh->skin, joint_matrices, joint_count) ||
      (!found->pose && !gn_scene_add_pose(host, &gn->scene, found)))
    return host->last_error;
  if (!RESERVE(host, found->pose->joints, (size_t)joint_count + 1)) {
    if (!found->pose->joints.count) gn_scene_drop_pose(host, &gn->scene, found);
    return host->last_error;
  }
  if (store_joints(found->pose, joint_matrices, joint_count))
    gn_caster_note_deformed(&gn->scene.caster_set, found);
  return GN_OK;
}

void gn_fit_pose_to(gn_context *gn, caster *caster, const mesh *next) {
  pose *pose = caster->pose;
  if (!pose) return;
  if (gn->gl) gn_gl_release_mesh(gn, &pose->copy);
  gn_pose_release_copy(&gn->host, pose);
  if (!next || !next->skin.joint_count || next->skin.joint_count > pose->joints.count)
    gn_scene_drop_pose(&gn->host, &gn->scene, caster);
}
