#include "load/deform.h"

#include <stdlib.h>

#include "common/memory.h"

static void morph(const deformer *deformer, vertex *vertices) {
  size_t count = arrlenu(vertices);
  for (size_t i = 0; i < count; i++) {
    vertices[i].position = deformer->rest[i].position;
    vertices[i].normal = deformer->rest[i].normal;
  }
  for (size_t target = 0; target < arrlenu(deformer->weights); target++) {
    const shape_point *offsets = deformer->morphs + target * count;
    float weight = deformer->weights[target];
    for (size_t i = 0; weight != 0 && i < count; i++) {
      vertices[i].position = glms_vec3_muladds(offsets[i].position, weight, vertices[i].position);
      vertices[i].normal = glms_vec3_muladds(offsets[i].normal, weight, vertices[i].normal);
    }
  }
}

// A list, into the world's axes about `origin`.
static mat4s *pose_joints(const deformer *deformer, const node *nodes, place origin) {
  mat4s *matrices = NULL;
  FOR_EACH (const joint, joint, deformer->joints) {
    pose world_from_mesh = pose_multiply(&nodes[joint->node].world, &joint->node_from_mesh);
    arrput(matrices, pose_relative_to(&world_from_mesh, origin));
  }
  return matrices;
}

static void skin(const deformer *deformer, const mat4s *joints, vertex *vertices) {
  shape_point *sums = allocate(arrlenu(vertices), sizeof *sums);
  FOR_EACH (const influence, i, deformer->influences) {
    const vertex *from = &vertices[i->vertex];
    shape_point *sum = &sums[i->vertex];
    sum->position = glms_vec3_muladds(glms_mat4_mulv3(joints[i->joint], from->position, 1),
                                      i->weight, sum->position);
    sum->normal = glms_vec3_muladds(glms_mat4_mulv3(joints[i->joint], from->normal, 0), i->weight,
                                    sum->normal);
  }
  for (ptrdiff_t i = 0; i < arrlen(vertices); i++) {
    vertices[i].position = sums[i].position;
    vertices[i].normal = glms_vec3_normalize(sums[i].normal);
  }
  free(sums);
}

// A skinned mesh is kept about its first joint, so that floats suffice far from the origin.
bool deform(model *model, const deformer *deformer, bool has_new_weights) {
  const node *nodes = model->animation.nodes;
  instance *instance = &model->instances[deformer->instance];
  mesh *mesh = &model->meshes[instance->mesh];
  if (deformer->joints)
    instance->pose = (pose){glms_mat3_identity(), nodes[deformer->joints->node].world.origin};
  arrfree(instance->joints);
  instance->joints = pose_joints(deformer, nodes, instance->pose.origin);
  if (!has_new_weights && !deformer->influences) return false;
  morph(deformer, mesh->vertices);
  if (deformer->influences && instance->joints) {
    skin(deformer, instance->joints, mesh->vertices);
    arrfree(instance->joints);
  }
  mesh_find_bounds(mesh);
  return true;
}

// False if the grip is full.
static bool add_to_grip(grip *grip, const influence *influence) {
  int k = 0;
  while (k < GRIP_JOINTS && grip->weights[k] > 0) k++;
  if (k == GRIP_JOINTS) return false;
  grip->joints[k] = (uint16_t)influence->joint;
  grip->weights[k] = influence->weight;
  return true;
}

void deformer_make_skin(model *model, deformer *deformer) {
  mesh *mesh = &model->meshes[model->instances[deformer->instance].mesh];
  bool fits = arrlen(deformer->joints) <= GN_MAX_JOINTS;
  for (ptrdiff_t i = 0; i < arrlen(mesh->vertices); i++) arrput(mesh->skin, (grip){0});
  FOR_EACH (const influence, i, deformer->influences)
    fits = fits && add_to_grip(&mesh->skin[i->vertex], i);
  if (!fits) {
    arrfree(mesh->skin);
    return;
  }
  arrfree(deformer->influences);
  if (!deformer->morphs) arrfree(deformer->rest);
  mesh_find_bounds(mesh);
}
