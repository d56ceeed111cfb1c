#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/messages.h"
#include "render/tracer.h"

#if EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#define INTERSECT(scene, query) rtcIntersect1(scene, query, NULL)
#define OCCLUDED(scene, query) rtcOccluded1(scene, query, NULL)
#else
#include <embree3/rtcore.h>
static struct RTCIntersectContext *start(struct RTCIntersectContext *context) {
  rtcInitIntersectContext(context);
  return context;
}
#define INTERSECT(scene, query) rtcIntersect1(scene, start(&(struct RTCIntersectContext){0}), query)
#define OCCLUDED(scene, query) rtcOccluded1(scene, start(&(struct RTCIntersectContext){0}), query)
#endif

typedef struct cut_out {
  const mesh *mesh;
  const image *image;
  float cutoff;
} cut_out;

struct tracer {
  const model *model;
  RTCDevice device;
  RTCScene world;
  cut_out *cut_outs;  // Beside the model's meshes.
};

static float alpha_of_pixel(const image *image, double x, double y) {
  size_t column = (size_t)(x - image->width * floor(x / image->width)) % (size_t)image->width;
  size_t row = (size_t)(y - image->height * floor(y / image->height)) % (size_t)image->height;
  return (float)image->pixels[4 * (row * (size_t)image->width + column) + 3] / 255;
}

static float sample_alpha(const image *image, vec2s uv) {
  double x = (double)uv.x * image->width - 0.5, y = (double)uv.y * image->height - 0.5;
  double left = floor(x), bottom = floor(y);
  float across = (float)(x - left);
  float low = glm_lerp(alpha_of_pixel(image, left, bottom), alpha_of_pixel(image, left + 1, bottom),
                       across);
  float high = glm_lerp(alpha_of_pixel(image, left, bottom + 1),
                        alpha_of_pixel(image, left + 1, bottom + 1), across);
  return glm_lerp(low, high, (float)(y - bottom));
}

static void pass_through_holes(const struct RTCFilterFunctionNArguments *query) {
  const cut_out *c = query->geometryUserPtr;
  const struct RTCHit *hit = (const struct RTCHit *)query->hit;  // Rays are cast one at a time.
  const uint32_t *corners = &c->mesh->indices[3 * (size_t)hit->primID];
  float u = hit->u, v = hit->v;
  vec2s uv = glms_vec2_scale(c->mesh->vertices[corners[0]].uv, 1 - u - v);
  uv = glms_vec2_muladds(c->mesh->vertices[corners[1]].uv, u, uv);
  uv = glms_vec2_muladds(c->mesh->vertices[corners[2]].uv, v, uv);
  if (sample_alpha(c->image, uv) < c->cutoff) *query->valid = 0;
}

static RTCScene new_scene(RTCDevice device) {
  RTCScene scene = rtcNewScene(device);
  rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);
  return scene;
}

static void attach(RTCScene scene, RTCGeometry geometry, unsigned number) {
  rtcCommitGeometry(geometry);
  rtcAttachGeometryByID(scene, geometry, number);
  rtcReleaseGeometry(geometry);
}

static RTCScene build_mesh(const tracer *tracer, const mesh *mesh, cut_out *holes) {
  RTCGeometry triangles = rtcNewGeometry(tracer->device, RTC_GEOMETRY_TYPE_TRIANGLE);
  rtcSetSharedGeometryBuffer(triangles, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                             mesh->vertices, offsetof(vertex, position), sizeof(vertex),
                             arrlenu(mesh->vertices));
  rtcSetSharedGeometryBuffer(triangles, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, mesh->indices,
                             0, sizeof(uint32_t[3]), arrlenu(mesh->indices) / 3);
  const material *material = &tracer->model->materials[mesh->material];
  if (material->cutoff > 0) {
    *holes = (cut_out){mesh, &tracer->model->images[material->image], material->cutoff};
    rtcSetGeometryUserData(triangles, holes);
    rtcSetGeometryIntersectFilterFunction(triangles, pass_through_holes);
    rtcSetGeometryOccludedFilterFunction(triangles, pass_through_holes);
  }
  RTCScene scene = new_scene(tracer->device);
  attach(scene, triangles, 0);
  rtcCommitScene(scene);
  return scene;
}

// A transform that flattens a mesh has no inverse, so the lost axis is given a sliver of length.
static mat3s invertible(mat3s m) {
  for (int i = 0; i < 3; i++) {
    vec3s across = glms_vec3_cross(m.col[(i + 1) % 3], m.col[(i + 2) % 3]);
    float area = glms_vec3_norm(across);
    if (glms_vec3_norm2(m.col[i]) == 0 && area > 0)
      m.col[i] = glms_vec3_scale(across, FLT_EPSILON / sqrtf(area));
  }
  return m;
}

static void build_world(tracer *tracer, const RTCScene *meshes, place origin) {
  tracer->world = new_scene(tracer->device);
  FOR_EACH (const instance, instance, tracer->model->instances) {
    pose pose = {invertible(instance->pose.linear), instance->pose.origin};
    if (glms_mat3_det(pose.linear) == 0) continue;
    RTCGeometry placed = rtcNewGeometry(tracer->device, RTC_GEOMETRY_TYPE_INSTANCE);
    mat4s transform = pose_relative_to(&pose, origin);
    rtcSetGeometryInstancedScene(placed, meshes[instance->mesh]);
    rtcSetGeometryTransform(placed, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, transform.raw);
    attach(tracer->world, placed, (unsigned)(instance - tracer->model->instances));
  }
  rtcCommitScene(tracer->world);
}

tracer *tracer_create(const model *model, place origin) {
  tracer *tracer = allocate(1, sizeof *tracer);
  *tracer = (struct tracer){model, rtcNewDevice(NULL), NULL,
                            allocate(arrlenu(model->meshes), sizeof(cut_out))};
  RTCScene *meshes = allocate(arrlenu(model->meshes), sizeof(RTCScene));
  for (ptrdiff_t i = 0; i < arrlen(model->meshes); i++)
    meshes[i] = build_mesh(tracer, &model->meshes[i], &tracer->cut_outs[i]);
  build_world(tracer, meshes, origin);
  for (ptrdiff_t i = 0; i < arrlen(model->meshes); i++) rtcReleaseScene(meshes[i]);
  free(meshes);
  enum RTCError error = rtcGetDeviceError(tracer->device);
  if (!error) return tracer;
  complain("the ray tracer failed with Embree's error %d; try a smaller scene", (int)error);
  tracer_destroy(tracer);
  return NULL;
}

void tracer_destroy(tracer *tracer) {
  if (!tracer) return;
  rtcReleaseScene(tracer->world);
  rtcReleaseDevice(tracer->device);
  free(tracer->cut_outs);
  free(tracer);
}

static struct RTCRay to_embree(ray r, float begin, float end) {
  return (struct RTCRay){r.from.x,  r.from.y,  r.from.z, begin, r.along.x,
                         r.along.y, r.along.z, 0,        end,   UINT32_MAX};
}

bool tracer_find(const tracer *tracer, ray ray, float begin, float end, float *distance,
                 vec3s *normal) {
  struct RTCRayHit query = {to_embree(ray, begin, end), {.geomID = RTC_INVALID_GEOMETRY_ID}};
  INTERSECT(tracer->world, &query);
  if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return false;
  const instance *instance = &tracer->model->instances[query.hit.instID[0]];
  mat3s turn = glms_mat3_transpose(glms_mat3_inv(invertible(instance->pose.linear)));
  vec3s turned = glms_mat3_mulv(turn, VEC3(query.hit.Ng_x, query.hit.Ng_y, query.hit.Ng_z));
  *normal = glms_vec3_normalize(glms_vec3_divs(turned, glms_vec3_max(glms_vec3_abs(turned))));
  *distance = query.ray.tfar;
  return true;
}

bool tracer_is_blocked(const tracer *tracer, ray ray, float end) {
  struct RTCRay query = to_embree(ray, 0, end);
  OCCLUDED(tracer->world, &query);
  return query.tfar < 0;
}
