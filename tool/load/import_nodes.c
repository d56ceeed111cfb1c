#include <assimp/camera.h>
#include <assimp/light.h>
#include <string.h>

#include "common/messages.h"
#include "load/import.h"

static pose pose_of(const struct aiMatrix4x4 *m) {
  return (pose){{{{m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}}},
                {{m->a4, m->b4, m->c4}}};
}

static vec3s turn(const pose *pose, struct aiVector3D v) {
  return glms_vec3_normalize(glms_mat3_mulv(pose->linear, from_assimp(v)));
}

// For glTF, Assimp repeats the node's translation in mPosition, and mHorizontalFOV is the vertical
// angle times the aspect.
static void add_camera(model *model, const struct aiCamera *from, const pose *pose) {
  double aspect = from->mAspect > 0 ? from->mAspect : 1;
  camera camera = {
      .eye = pose->origin,
      .target = place_plus(pose->origin, turn(pose, from->mLookAt)),
      .up = turn(pose, from->mUp),
      .fov = glm_deg(from->mHorizontalFOV) / aspect,
      .ortho = 2 * from->mOrthographicWidth / aspect,
      .near = from->mClipPlaneNear,
      .far = from->mClipPlaneFar,
  };
  arrput(model->cameras, camera);
}

static void add_light(model *model, const struct aiLight *from, const pose *pose) {
  struct aiColor3D color = from->mColorDiffuse;
  light light = {GN_DESC(gn_light_desc, .type = GN_LIGHT_POINT), VEC3(color.r, color.g, color.b)};
  if (from->mType == aiLightSource_AMBIENT || !(glms_vec3_max(light.color) > 0)) return;
  if (from->mType == aiLightSource_DIRECTIONAL) light.desc.type = GN_LIGHT_SUN;
  if (from->mType == aiLightSource_SPOT) {
    light.desc.type = GN_LIGHT_SPOT;
    light.desc.cone_degrees = fmin(2 * glm_deg(from->mAngleOuterCone), 360);
  }
  place local = place_plus((place){{0}}, from_assimp(from->mPosition));
  light_aim(&light, pose_apply(pose, local), turn(pose, from->mDirection));
  arrput(model->lights, light);
}

static void add_attachments(const import *import, const struct aiNode *node, const pose *pose) {
  const struct aiScene *scene = import->scene;
  for (unsigned i = 0; i < node->mNumMeshes; i++) {
    int mesh = import->mesh_numbers[node->mMeshes[i]];
    if (mesh != LEFT_OUT) arrput(import->model->instances, ((instance){mesh, *pose}));
  }
  for (unsigned i = 0; i < scene->mNumCameras; i++)
    if (!strcmp(scene->mCameras[i]->mName.data, node->mName.data))
      add_camera(import->model, scene->mCameras[i], pose);
  for (unsigned i = 0; i < scene->mNumLights; i++)
    if (!strcmp(scene->mLights[i]->mName.data, node->mName.data))
      add_light(import->model, scene->mLights[i], pose);
}

static bool add_node(const import *import, const struct aiNode *node, const pose *parent) {
  pose local = pose_of(&node->mTransformation), pose = pose_multiply(parent, &local);
  if (!isfinite(glms_mat3_det(pose.linear) + pose.origin.at[0] + pose.origin.at[1] +
                pose.origin.at[2]))
    return complain("%s has a transform that is not a number, in the node \"%s\"; export it again",
                    import->path, node->mName.data);
  add_attachments(import, node, &pose);
  for (unsigned i = 0; i < node->mNumChildren; i++)
    if (!add_node(import, node->mChildren[i], &pose)) return false;
  return true;
}

// Files state lights in any units, so only their ratios are kept.
static void normalize_lights(model *model) {
  float brightest = 0;
  FOR_EACH (const light, light, model->lights)
    brightest = fmaxf(brightest, glms_vec3_max(light->color));
  FOR_EACH (light, light, model->lights) light->color = glms_vec3_divs(light->color, brightest);
}

bool import_nodes(import *import) {
  pose world = pose_identity();
  if (!add_node(import, import->scene->mRootNode, &world)) return false;
  normalize_lights(import->model);
  return true;
}
