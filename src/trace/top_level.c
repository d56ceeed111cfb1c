#include "trace/top_level.h"

#include <float.h>

static void store_rows(const mat4 *m, float out[3][3]) {
  for (int column = 0; column < 3; column++) {
    out[0][column] = (float)clamp(m->column[column].x, -FLT_MAX, FLT_MAX);
    out[1][column] = (float)clamp(m->column[column].y, -FLT_MAX, FLT_MAX);
    out[2][column] = (float)clamp(m->column[column].z, -FLT_MAX, FLT_MAX);
  }
}

// Gershgorin's bound on the square of the largest scale, which is exact for a uniform one.
static double largest_scale_squared(const mat4 *m) {
  double most = 0;
  for (int i = 0; i < 3; i++) {
    double sum = 0;
    for (int k = 0; k < 3; k++)
      sum += fabs(vec3_dot(vec4_xyz(m->column[i]), vec4_xyz(m->column[k])));
    most = greater(most, sum);
  }
  return most;
}

// It has no mesh if the caster has left, or has no area.
static instance instance_of(const caster *caster) {
  if (!caster) return (instance){0};
  const mat4 *m = &caster->world_from_mesh;
  mat4 linear = *m;
  linear.column[3] = (vec4){0, 0, 0, 1};
  mat4 inverse = gn_mat4_inverse_even_if_flat(linear);
  if (!gn_mat4_is_finite(&inverse)) return (instance){0};
  instance out = {.ignored_lights = caster_ignored_lights(caster),
                  .slot = caster->slot,
                  .mesh = caster_posed(caster),
                  .translation = vec4_xyz(m->column[3]),
                  .determinant = mat4_volume_scale(m)};
  out.distortion =
      (float)lesser(sqrt(largest_scale_squared(m) * largest_scale_squared(&inverse)), FLT_MAX);
  store_rows(m, out.world_from_mesh);
  store_rows(&inverse, out.mesh_from_world);
  for (int row = 0; row < 3; row++) {
    const float *r = out.world_from_mesh[row];
    out.stretch = fmaxf(out.stretch, fabsf(r[0]) + fabsf(r[1]) + fabsf(r[2]));
  }
  return out;
}

static bool fill_leaves(host *host, top_level *level, wide_node *node) {
  const caster_group *group = level->group;
  for (uint32_t i = 0; i < node->used; i++) {
    if (!node->counts[i]) continue;
    const caster *caster = group->members.items[group->order.items[node->links[i]]];
    instance *instance = &level->instances.items[node->links[i]];
    *instance = instance_of(caster);
    if (!instance->mesh) continue;
    if (!caster_prepare_posed(host, caster) ||
        !gn_mesh_prepare_for_tracing(host, caster_posed(caster)))
      return false;
    const wide_node *root = instance->mesh->bvh.nodes.items;
    node->longest[i] = fminf(instance->stretch * wide_longest(root), FLT_MAX);
    node->bend[i] = fminf(instance->distortion * wide_most_bend(root), FLT_MAX);
  }
  return true;
}

bool gn_top_level_update(host *host, const caster_group *group, top_level *level) {
  if (level->group && level->version == group->version) return true;
  level->group = group;
  bool built = RESERVE(host, level->instances, group->members.count) &&
               gn_wide_collapse(host, &group->bvh, &level->nodes);
  FOR_EACH (wide_node, node, level->nodes) built = built && fill_leaves(host, level, node);
  if (built) gn_wide_refit(level->nodes.items, level->nodes.count);
  level->version = built ? group->version : group->version - 1;
  return built;
}

void gn_top_level_destroy(host *host, top_level *level) {
  gn_free(host, level->nodes.items);
  gn_free(host, level->instances.items);
}
