#include "scene/culling.h"

static overlap test(const culling_query *query, box bounds) {
  return box_is_empty(bounds) ? OVERLAP_NONE : query->test(query->user, bounds);
}

static box bounds_of(const bvh_node *node, const mat4 *space_from_bvh) {
  return gn_box_transform(box_from_compact(&node->bounds), space_from_bvh);
}

static mat4 space_from_mesh(const culling_query *query, const caster *caster) {
  mat4 eye_from_mesh = caster_eye_from_mesh(caster, query->eye);
  return mat4_multiply(&query->space_from_eye, &eye_from_mesh);
}

static bool try_caster(const culling_query *query, const caster *caster, caster_visitor visit,
                       void *user) {
  if (!caster || caster->ignored_lights & query->light_bit) return true;
  mat4 matrix = space_from_mesh(query, caster);
  box bounds = gn_box_transform(caster_own_bounds(caster), &matrix);
  return !test(query, bounds) || visit(user, caster, bounds);
}

static bool cull_group(const caster_group *group, const culling_query *query, caster_visitor visit,
                       void *user) {
  mat4 eye_from_bvh = mat4_scale_offset((vec3){1, 1, 1}, vec3_sub(group->origin, query->eye));
  mat4 matrix = mat4_multiply(&query->space_from_eye, &eye_from_bvh);
  for (size_t i = 0; i < group->bvh.count;) {
    const bvh_node *node = &group->bvh.items[i];
    bool is_leaf = bvh_is_leaf(&group->bvh, i);
    if (is_leaf && !try_caster(query, group_member_at(group, i), visit, user)) return false;
    i = is_leaf || test(query, bounds_of(node, &matrix)) ? i + 1 : node->skip;
  }
  return true;
}

bool gn_cull_casters(const caster_set *set, const culling_query *query, caster_visitor visit,
                     void *user) {
  for (int i = 0; i < GROUP_COUNT; i++)
    if (query->groups >> i & 1 && !cull_group(&set->groups[i], query, visit, user)) return false;
  return true;
}

bool gn_cull_clusters(const caster *caster, const culling_query *query, run_visitor visit,
                      void *user) {
  const bvh *clusters = &caster->mesh->shape.clusters;
  if (clusters->count == 1 || caster->pose) return visit(user, 0, clusters->items[0].count);
  mat4 matrix = space_from_mesh(query, caster);
  uint32_t first = 0, end = 0;
  for (size_t i = 0; i < clusters->count;) {
    const bvh_node *node = &clusters->items[i];
    overlap found = test(query, bounds_of(node, &matrix));
    bool descends = found == OVERLAP_PART && !bvh_is_leaf(clusters, i);
    i = descends ? i + 1 : node->skip;
    if (!found || descends) continue;
    if (node->first > end && end > first && !visit(user, first, end - first)) return false;
    if (node->first > end) first = node->first;
    end = node->first + node->count;
  }
  return end == first || visit(user, first, end - first);
}
