#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/messages.h"
#include "load/deform.h"
#include "load/import/import.h"

// Assimp gives each morph target whole, and not as offsets.
static bool add_morph(deformer *deformer, const struct aiAnimMesh *from) {
  bool finite = true;
  for (size_t i = 0; i < arrlenu(deformer->rest); i++) {
    shape_point rest = deformer->rest[i], offset = {0};
    if (from->mVertices && i < from->mNumVertices)
      offset.position = glms_vec3_sub(from_assimp(from->mVertices[i]), rest.position);
    if (from->mNormals && i < from->mNumVertices &&
        glms_vec3_isvalid(from_assimp(from->mNormals[i])))
      offset.normal = glms_vec3_sub(from_assimp(from->mNormals[i]), rest.normal);
    finite &= glms_vec3_isvalid(offset.position);
    arrput(deformer->morphs, offset);
  }
  arrput(deformer->rest_weights, 0);
  arrput(deformer->weights, 0);
  return finite;
}

static void read_rest_weights(const import *import, deformer *deformer) {
  const cJSON *node = import_gltf_node(import, deformer->node);
  if (!node) return;
  size_t count = arrlenu(deformer->rest_weights);
  json_floats(json_pick(import->gltf->meshes, json_at(node, "mesh")), "weights", count,
              deformer->rest_weights);
  json_floats(node, "weights", count, deformer->rest_weights);
}

static bool add_bone(import *import, deformer *deformer, const struct aiBone *from) {
  uint32_t number = (uint32_t)arrlen(deformer->joints);
  ptrdiff_t earlier = arrlen(deformer->influences);
  int node = import_find_node(import, from->mName.data);
  for (const struct aiVertexWeight *w = from->mWeights;
       node != NO_NODE && w && w < from->mWeights + from->mNumWeights; w++)
    if (w->mWeight > 0 && isfinite(w->mWeight) && w->mVertexId < arrlenu(deformer->rest))
      arrput(deformer->influences, ((influence){w->mVertexId, number, w->mWeight}));
  if (arrlen(deformer->influences) == earlier) return true;
  arrput(deformer->joints, ((joint){node, pose_from_assimp(&from->mOffsetMatrix)}));
  return pose_is_finite(&arrlast(deformer->joints).node_from_mesh);
}

// A vertex that no bone holds follows the mesh's own node.
static void balance_weights(deformer *deformer) {
  float *sums = allocate(arrlenu(deformer->rest), sizeof *sums);
  FOR_EACH (const influence, i, deformer->influences) sums[i->vertex] += i->weight;
  FOR_EACH (influence, i, deformer->influences) i->weight /= sums[i->vertex];
  for (uint32_t i = 0; i < arrlenu(deformer->rest); i++)
    if (sums[i] == 0)
      arrput(deformer->influences, ((influence){i, (uint32_t)arrlen(deformer->joints), 1}));
  arrput(deformer->joints, ((joint){deformer->node, pose_identity()}));
  free(sums);
}

#define SAME_LIST(a, b) (arrlen(a) == arrlen(b) && !memcmp(a, b, arrlenu(a) * sizeof *(a)))

// Each skeleton comes with a copy of its mesh. The latest instance gives its own up for an earlier
// one that is the same.
static void share_mesh(import *import) {
  model *model = import->model;
  mesh *own = &arrlast(model->meshes);
  size_t key = stbds_hash_bytes(own->vertices, arrlenu(own->vertices) * sizeof(vertex),
                                (size_t)own->material);
  ptrdiff_t found = hmgeti(import->skinned_meshes, key);
  const mesh *other = found < 0 ? NULL : &model->meshes[import->skinned_meshes[found].value];
  if (!other || other->material != own->material || !SAME_LIST(other->vertices, own->vertices) ||
      !SAME_LIST(other->indices, own->indices) || !SAME_LIST(other->skin, own->skin)) {
    hmput(import->skinned_meshes, key, arrlast(model->instances).mesh);
    return;
  }
  arrlast(model->instances).mesh = import->skinned_meshes[found].value;
  import->stored_triangles -= (double)arrlen(own->indices) / 3;
  mesh_destroy(own);
  (void)arrpop(model->meshes);
}

bool import_deformer(import *import, const struct aiMesh *from, int node) {
  model *model = import->model;
  deformer deformer = {(int)arrlen(model->instances) - 1, node};
  FOR_EACH (const vertex, v, model->meshes[arrlast(model->instances).mesh].vertices)
    arrput(deformer.rest, ((shape_point){v->position, v->normal}));
  bool finite = true;
  for (unsigned i = 0; i < from->mNumAnimMeshes; i++)
    finite &= add_morph(&deformer, from->mAnimMeshes[i]);
  read_rest_weights(import, &deformer);
  for (unsigned i = 0; i < from->mNumBones; i++)
    finite &= add_bone(import, &deformer, from->mBones[i]);
  if (deformer.joints) {
    balance_weights(&deformer);
    deformer_make_skin(model, &deformer);
    if (!deformer.rest) share_mesh(import);
  }
  arrput(model->animation.deformers, deformer);
  return finite ||
         complain(
             "%s has a bone or morph that is not a number, in the mesh \"%s\"; export it again",
             import->path, from->mName.data);
}
