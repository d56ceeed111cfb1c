#include <assimp/cimport.h>
#include <stdlib.h>
#include <string.h>

#include "common/messages.h"
#include "common/paths.h"
#include "load/import/import.h"
#include "load/within_limits.h"

int import_find_node(import *import, const char *name) {
  return shgeti(import->node_numbers, name) < 0 ? NO_NODE : shget(import->node_numbers, name);
}

void import_attach(import *import, attached kind, ptrdiff_t item, int node, pose node_from_item) {
  arrput(import->model->animation.attachments,
         ((attachment){kind, (int)item, node, node_from_item}));
}

const cJSON *import_gltf_part(cJSON **list, const char *name) {
  char *end = NULL;
  size_t number = strtoul(name, &end, 10);
  return *name && !*end && number < arrlenu(list) ? list[number] : NULL;
}

const cJSON *import_gltf_node(const import *import, int node) {
  return import->gltf && import->nodes[node]
             ? import_gltf_part(import->gltf->nodes, import->nodes[node]->mName.data)
             : NULL;
}

// A matrix cannot tell which axis was mirrored, so glTF's own parts are used where there are any.
static transform find_parts(const struct aiNode *from, const cJSON *json) {
  transform parts = {.rotation = glms_quat_identity(), .scale = glms_vec3_one()};
  if (json && !json_at(json, "matrix")) {
    json_floats(json, "translation", 3, parts.translation.raw);
    json_floats(json, "rotation", 4, parts.rotation.raw);
    json_floats(json, "scale", 3, parts.scale.raw);
    return parts;
  }
  struct aiVector3D scale, translation;
  struct aiQuaternion q;
  aiDecomposeMatrix(&from->mTransformation, &scale, &q, &translation);
  return (transform){from_assimp(translation), {{q.x, q.y, q.z, q.w}}, from_assimp(scale)};
}

static bool add_node(import *import, const struct aiNode *from, int parent, int depth) {
  node **nodes = &import->model->animation.nodes;
  int number = (int)arrlen(*nodes);
  arrput(import->nodes, from);
  const cJSON *json = import_gltf_node(import, number);
  node node = {parent, pose_from_assimp(&from->mTransformation), find_parts(from, json)};
  node.world = pose_multiply(&(*nodes)[parent].world, &node.rest);
  if (!pose_is_finite(&node.world))
    return complain("%s has a transform that is not a number, in the node \"%s\"; export it again",
                    import->path, json ? json_text(json, "name") : from->mName.data);
  arrput(*nodes, node);
  if (import_find_node(import, from->mName.data) == NO_NODE)
    shput(import->node_numbers, from->mName.data, number);
  bool added = within_limit(import->path, LIMIT_NODE_DEPTH, depth);
  for (unsigned i = 0; added && i < from->mNumChildren; i++)
    added = add_node(import, from->mChildren[i], number, depth + 1);
  return added;
}

static int read_setting(const struct aiMetadata *settings, const char *key, int otherwise) {
  for (unsigned i = 0; settings && i < settings->mNumProperties; i++)
    if (!strcmp(settings->mKeys[i].data, key) && settings->mValues[i].mType == AI_INT32)
      return *(const int32_t *)settings->mValues[i].mData;
  return otherwise;
}

// An FBX file says which axis is up, and Assimp only passes that on. Some versions turn the root.
static pose find_upright(const struct aiScene *scene) {
  int axis = read_setting(scene->mMetaData, "UpAxis", 1);
  vec3s up = glms_vec3_zero();
  up.raw[axis == 0 || axis == 2 ? axis : 1] =
      read_setting(scene->mMetaData, "UpAxisSign", 1) < 0 ? -1 : 1;
  pose root = pose_from_assimp(&scene->mRootNode->mTransformation);
  up = glms_vec3_normalize(glms_mat3_mulv(root.linear, up));
  if (up.y > 0.5F || axis == 1) return pose_identity();
  return (pose){glms_quat_mat3(glms_quat_from_vecs(up, VEC3(0, 1, 0)))};
}

// Assimp may add a root of its own, which does not count towards the depth.
bool import_nodes(import *import) {
  import->model->is_upright = path_has_extension(import->path, ".amf .blend");
  pose upright = import->model->is_upright ? Y_UP_FROM_Z_UP : find_upright(import->scene);
  arrput(import->model->animation.nodes, ((node){NO_NODE, upright, .world = upright}));
  arrput(import->nodes, NULL);
  return add_node(import, import->scene->mRootNode, 0, 0);
}
