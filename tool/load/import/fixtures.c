// Cameras and lights. Assimp garbles glTF's, so those are read from the file itself.
#include <assimp/camera.h>
#include <assimp/light.h>
#include <string.h>

#include "common/paths.h"
#include "load/import/import.h"

// What looks along -Z from the origin comes to look along `ahead` from `position`.
static pose aiming(struct aiVector3D position, struct aiVector3D ahead, struct aiVector3D up) {
  vec3s back = glms_vec3_normalize(glms_vec3_negate(from_assimp(ahead)));
  return (pose){{.col = {glms_vec3_cross(from_assimp(up), back), from_assimp(up), back}},
                place_plus((place){{0}}, from_assimp(position))};
}

static double positive(double value) { return value > 0 && isfinite(value) ? value : 0; }

static void add_camera(import *import, camera camera, int node, pose node_from_camera) {
  if (node == NO_NODE || !pose_is_finite(&node_from_camera)) return;
  if (camera.far <= camera.near) camera.far = 0;
  import_attach(import, ATTACHED_CAMERA, arrlen(import->model->cameras), node, node_from_camera);
  arrput(import->model->cameras, camera);
}

// People know a camera by its node's name, which is the one that their editor shows.
static void add_gltf_camera(import *import, int node) {
  const cJSON *owner = import_gltf_node(import, node);
  const cJSON *from = json_pick(import->gltf->cameras, json_at(owner, "camera"));
  const cJSON *lens = json_at(from, json_text(from, "type"));
  camera camera = {.fov = positive(json_number(lens, "yfov", 0)) * 180 / M_PI,
                   .ortho = positive(2 * fabs(json_number(lens, "ymag", 0))),
                   .near = positive(json_number(lens, "znear", 0)),
                   .far = positive(json_number(lens, "zfar", 0)),
                   .name = label_of(json_text(json_at(owner, "name") ? owner : from, "name"))};
  if (from) add_camera(import, camera, node, pose_identity());
}

// Its clip planes are left to be chosen, since formats disagree on their units.
static void add_assimp_camera(import *import, const struct aiCamera *from) {
  double aspect = from->mAspect > 0 ? from->mAspect : 1;
  camera camera = {.fov = positive(atan(tan(from->mHorizontalFOV / 2.0) / aspect) * 360 / M_PI),
                   .ortho = positive(2 * from->mOrthographicWidth / aspect),
                   .name = label_of(from->mName.data)};
  if (from->mHorizontalFOV < 0) {  // See collada.h.
    camera.fov = 0;
    camera.ortho = positive(-glm_deg(from->mHorizontalFOV));
  }
  add_camera(import, camera, import_find_node(import, from->mName.data),
             aiming(from->mPosition, from->mLookAt, from->mUp));
}

void import_cameras(import *import) {
  for (int node = 0; import->gltf && node < arrlen(import->nodes); node++)
    add_gltf_camera(import, node);
  for (unsigned i = 0; !import->gltf && i < import->scene->mNumCameras; i++)
    add_assimp_camera(import, import->scene->mCameras[i]);
}

static void add_light(import *import, light light, int node, pose node_from_light) {
  light.color = glms_vec3_maxv(light.color, glms_vec3_zero());
  if (node == NO_NODE || !pose_is_finite(&node_from_light) || !glms_vec3_isvalid(light.color) ||
      glms_vec3_max(light.color) == 0)
    return;
  light.desc.cone_degrees = fmin(positive(light.desc.cone_degrees), 360);
  if (light.desc.type == GN_LIGHT_SPOT && light.desc.cone_degrees == 0) return;
  import_attach(import, ATTACHED_LIGHT, arrlen(import->model->lights), node, node_from_light);
  arrput(import->model->lights, light);
}

static void add_gltf_light(import *import, int node) {
  const cJSON *from =
      json_pick(import->gltf->lights,
                json_at(import_gltf_node(import, node), "extensions/KHR_lights_punctual/light"));
  light light = {GN_DESC(gn_light_desc, .type = GN_LIGHT_POINT), glms_vec3_one()};
  json_floats(from, "color", 3, light.color.raw);
  light.color = glms_vec3_scale(light.color, (float)json_number(from, "intensity", 1));
  if (!strcmp(json_text(from, "type"), "directional")) light.desc.type = GN_LIGHT_SUN;
  if (!strcmp(json_text(from, "type"), "spot")) {
    light.desc.type = GN_LIGHT_SPOT;
    light.desc.cone_degrees = json_number(from, "spot/outerConeAngle", M_PI / 4) * 360 / M_PI;
  }
  if (light.desc.type != GN_LIGHT_SUN) light.desc.range = positive(json_number(from, "range", 0));
  if (from) add_light(import, light, node, pose_identity());
}

static void add_assimp_light(import *import, const struct aiLight *from) {
  struct aiColor3D color = from->mColorDiffuse;
  light light = {GN_DESC(gn_light_desc, .type = GN_LIGHT_POINT), VEC3(color.r, color.g, color.b)};
  if (from->mType == aiLightSource_AMBIENT) return;
  if (from->mType == aiLightSource_DIRECTIONAL) light.desc.type = GN_LIGHT_SUN;
  if (from->mType == aiLightSource_SPOT) {
    light.desc.type = GN_LIGHT_SPOT;
    // Collada has one angle, and Assimp makes up a far wider one from the light's exponent.
    bool has_one_angle = path_has_extension(import->path, ".dae .zae");
    light.desc.cone_degrees =
        glm_deg(has_one_angle ? from->mAngleInnerCone : from->mAngleOuterCone);
  }
  add_light(import, light, import_find_node(import, from->mName.data),
            aiming(from->mPosition, from->mDirection, from->mUp));
}

// Files state lights in any units, so only their ratios are kept.
static void normalize_lights(light *lights) {
  float brightest = 0;
  FOR_EACH (const light, light, lights) brightest = fmaxf(brightest, glms_vec3_max(light->color));
  FOR_EACH (light, light, lights) light->color = glms_vec3_divs(light->color, brightest);
}

void import_lights(import *import) {
  for (int node = 0; import->gltf && node < arrlen(import->nodes); node++)
    add_gltf_light(import, node);
  for (unsigned i = 0; !import->gltf && i < import->scene->mNumLights; i++)
    add_assimp_light(import, import->scene->mLights[i]);
  normalize_lights(import->model->lights);
}
