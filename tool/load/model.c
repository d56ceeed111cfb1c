#include "load/model.h"

#include <stdlib.h>

static void measure_bends(mesh *mesh) {
  for (const uint32_t *t = mesh->indices; t < mesh->indices + arrlen(mesh->indices); t += 3) {
    vertex *corners[3] = {&mesh->vertices[t[0]], &mesh->vertices[t[1]], &mesh->vertices[t[2]]};
    vec3s face = glms_vec3_crossn(glms_vec3_sub(corners[1]->position, corners[0]->position),
                                  glms_vec3_sub(corners[2]->position, corners[0]->position));
    for (int k = 0; k < 3; k++) {
      float sine = glms_vec3_norm(glms_vec3_cross(face, glms_vec3_normalize(corners[k]->normal)));
      corners[k]->bend = fmaxf(corners[k]->bend, sine);
    }
  }
}

static void grow_joint_bounds(mesh *mesh, const grip *grip, vec3s p) {
  for (int k = 0; k < GRIP_JOINTS; k++) {
    if (grip->weights[k] == 0) continue;
    while (arrlen(mesh->joint_bounds) <= grip->joints[k]) arrput(mesh->joint_bounds, EMPTY_EXTENT);
    extent *bounds = &mesh->joint_bounds[grip->joints[k]];
    *bounds = extent_union(*bounds, (extent){p, p});
  }
}

void mesh_find_bounds(mesh *mesh) {
  mesh->bounds = EMPTY_EXTENT;
  arrfree(mesh->joint_bounds);
  FOR_EACH (const uint32_t, index, mesh->indices) {
    vec3s p = mesh->vertices[*index].position;
    mesh->bounds = extent_union(mesh->bounds, (extent){p, p});
    if (mesh->skin) grow_joint_bounds(mesh, &mesh->skin[*index], p);
  }
}

void mesh_destroy(mesh *mesh) {
  arrfree(mesh->vertices);
  arrfree(mesh->indices);
  arrfree(mesh->skin);
  arrfree(mesh->joint_bounds);
}

vertex instance_vertex(const model *model, const instance *instance, size_t number) {
  const mesh *mesh = &model->meshes[instance->mesh];
  vertex v = mesh->vertices[number];
  if (!instance->joints) return v;
  const grip *grip = &mesh->skin[number];
  mat4s blend = glms_mat4_zero();
  for (int k = 0; k < GRIP_JOINTS; k++)
    for (int i = 0; i < 4; i++)
      blend.col[i] = glms_vec4_muladds(instance->joints[grip->joints[k]].col[i], grip->weights[k],
                                       blend.col[i]);
  v.position = glms_mat4_mulv3(blend, v.position, 1);
  v.normal = glms_vec3_normalize(glms_mat4_mulv3(blend, v.normal, 0));
  return v;
}

vertex *instance_vertices(const model *model, const instance *instance) {
  vertex *vertices = NULL;
  arrsetlen(vertices, arrlenu(model->meshes[instance->mesh].vertices));
  for (size_t i = 0; i < arrlenu(vertices); i++) vertices[i] = instance_vertex(model, instance, i);
  return vertices;
}

int model_add_mesh(model *model, mesh mesh) {
  mesh_find_bounds(&mesh);
  measure_bends(&mesh);
  arrput(model->meshes, mesh);
  return (int)arrlen(model->meshes) - 1;
}

void camera_transform(camera *camera, const pose *change) {
  camera->eye = pose_apply(change, camera->eye);
  camera->target = pose_apply(change, camera->target);
  camera->up = glms_mat3_mulv(change->linear, camera->up);
}

void light_transform(light *light, const pose *change) {
  light_aim(light, pose_apply(change, light_position(light)),
            glms_mat3_mulv(change->linear, light_direction(light)));
}

void model_transform(model *model, const pose *change) {
  FOR_EACH (instance, i, model->instances) i->pose = pose_multiply(change, &i->pose);
  FOR_EACH (camera, camera, model->cameras) camera_transform(camera, change);
  FOR_EACH (light, light, model->lights) light_transform(light, change);
  FOR_EACH (node, node, model->animation.nodes) {
    node->world = pose_multiply(change, &node->world);
    if (node->parent == NO_NODE) node->rest = node->world;
  }
}

// A skinned vertex is a mean of places that lie within its joints' bounds.
static extent bound_joints(const mesh *mesh, const mat4s *joints) {
  extent all = EMPTY_EXTENT;
  for (ptrdiff_t i = 0; i < arrlen(mesh->joint_bounds); i++) {
    extent own = mesh->joint_bounds[i];
    pose joint = {glms_mat4_pick3(joints[i]),
                  place_plus((place){{0}}, glms_vec3(joints[i].col[3]))};
    if (own.low.x <= own.high.x) all = extent_union(all, pose_bound(&joint, own, (place){{0}}));
  }
  return all;
}

extent instance_bound(const model *model, const instance *instance, place origin) {
  const mesh *mesh = &model->meshes[instance->mesh];
  return pose_bound(&instance->pose,
                    instance->joints ? bound_joints(mesh, instance->joints) : mesh->bounds, origin);
}

extent model_bound(const model *model, place origin) {
  extent all = EMPTY_EXTENT;
  FOR_EACH (const instance, instance, model->instances)
    all = extent_union(all, instance_bound(model, instance, origin));
  return all;
}

size_t model_count_triangles(const model *model) {
  size_t count = 0;
  FOR_EACH (const instance, instance, model->instances)
    count += arrlenu(model->meshes[instance->mesh].indices) / 3;
  return count;
}

bool model_has_glass(const model *model) {
  FOR_EACH (const material, m, model->materials)
    if (material_is_glass(m)) return true;
  return false;
}

bool model_tints_light(const model *model) {
  FOR_EACH (const material, m, model->materials)
    if (m->transmission > 0 && (m->image != NO_IMAGE || !glms_vec3_eq_all(m->color))) return true;
  return false;
}

void model_destroy(model *model) {
  FOR_EACH (image, image, model->images) free(image->pixels);
  FOR_EACH (mesh, mesh, model->meshes) mesh_destroy(mesh);
  FOR_EACH (instance, instance, model->instances) arrfree(instance->joints);
  arrfree(model->images);
  arrfree(model->materials);
  arrfree(model->meshes);
  arrfree(model->instances);
  arrfree(model->cameras);
  arrfree(model->lights);
  animation_destroy(&model->animation);
}
