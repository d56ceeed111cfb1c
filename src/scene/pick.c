#include "scene/pick.h"

typedef struct ray {
  vec3 from, along;
} ray;

static bool meets_box(pick *pick, ray ray, const compact_box *box) {
  double span[2] = {0, pick->distance};
  clip_to_slab(ray.from.x, ray.along.x, box->low[0], box->high[0], span);
  clip_to_slab(ray.from.y, ray.along.y, box->low[1], box->high[1], span);
  clip_to_slab(ray.from.z, ray.along.z, box->low[2], box->high[2], span);
  return pick->tests_left-- > 0 && span[0] <= span[1];
}

// The ray passes through a triangle if it passes all three edges on the same side.
static void try_triangle(pick *pick, ray ray, const shape *shape, size_t triangle) {
  vec3 corners[3], normal = {0, 0, 0};
  for (int k = 0; k < 3; k++)
    corners[k] =
        vec3_sub(vec3_from_floats(shape->positions[shape->triangles[triangle][k]]), ray.from);
  int sides = 0;
  for (int k = 0; k < 3; k++) {
    vec3 fan = vec3_cross(corners[k], corners[(k + 1) % 3]);
    sides += vec3_dot(fan, ray.along) > 0;
    normal = vec3_add(normal, fan);
  }
  pick->tests_left--;
  double distance = vec3_dot(normal, corners[0]) / vec3_dot(normal, ray.along);
  if (sides % 3 || !(distance > 0 && distance < pick->distance)) return;
  pick->distance = distance;
  pick->normal = vec3_unit(normal);
}

static void try_caster(pick *pick, const caster *caster) {
  if (!caster || caster->pose) return;
  const shape *shape = &caster->mesh->shape;
  mat4 mesh_from_world = gn_mat4_inverse(&caster->world_from_mesh);
  ray ray = {vec4_xyz(mat4_apply_point(&mesh_from_world, pick->from)),
             vec4_xyz(mat4_apply(&mesh_from_world, vec4_from(pick->along, 0)))};
  for (size_t i = 0; i < shape->clusters.count;) {
    const bvh_node *node = &shape->clusters.items[i];
    bool is_met = meets_box(pick, ray, &node->bounds);
    for (size_t k = 0; is_met && bvh_is_leaf(&shape->clusters, i) && k < node->count; k++)
      try_triangle(pick, ray, shape, node->first + k);
    i = is_met ? i + 1 : node->skip;
  }
}

void gn_pick_casters(const caster_set *set, pick *pick) {
  for (const caster_group *group = set->groups; group < set->groups + OPAQUE_GROUP_COUNT; group++) {
    ray ray = {vec3_sub(pick->from, group->origin), pick->along};
    for (size_t i = 0; i < group->bvh.count;) {
      const bvh_node *node = &group->bvh.items[i];
      bool is_met = meets_box(pick, ray, &node->bounds);
      if (is_met && bvh_is_leaf(&group->bvh, i)) try_caster(pick, group_member_at(group, i));
      i = is_met ? i + 1 : node->skip;
    }
  }
}

double gn_pick_on_screen(const caster_set *set, const camera *camera, double x, double y,
                         pick *pick) {
  vec3 from = vec4_project(camera_unproject(camera, x, y, 1));
  *pick = (struct pick){vec3_add(from, camera->eye), gn_camera_ray(camera, from), INFINITY,
                        .tests_left = pick->tests_left};
  gn_pick_casters(set, pick);
  if (pick->tests_left <= 0 || isinf(pick->distance)) return NAN;
  vec3 met = vec3_add(from, vec3_scale(pick->along, pick->distance));
  return vec4_project(mat4_apply_point(&camera->screen_from_eye, met)).z;
}
