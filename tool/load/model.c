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

void mesh_find_bounds(mesh *mesh) {
  mesh->bounds = EMPTY_EXTENT;
  FOR_EACH (const uint32_t, index, mesh->indices) {
    vec3s p = mesh->vertices[*index].position;
    mesh->bounds = extent_union(mesh->bounds, (extent){p, p});
  }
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

extent instance_bound(const model *model, const instance *instance, place origin) {
  return pose_bound(&instance->pose, model->meshes[instance->mesh].bounds, origin);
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
  FOR_EACH (mesh, mesh, model->meshes) {
    arrfree(mesh->vertices);
    arrfree(mesh->indices);
  }
  arrfree(model->images);
  arrfree(model->materials);
  arrfree(model->meshes);
  arrfree(model->instances);
  arrfree(model->cameras);
  arrfree(model->lights);
  animation_destroy(&model->animation);
}
