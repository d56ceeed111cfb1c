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
  const image *image;  // May be NULL.
  const material *material;
} cut_out;

struct tracer {
  const model *model;
  RTCDevice device;
  RTCScene world;
  cut_out *cut_outs;  // Beside the model's meshes.
  place origin;
  vertex **skinned;  // A list of lists, which Embree reads.
};

static size_t wrapped(double pixel, double size, gn_wrap wrap) {
  if (wrap == GN_WRAP_REPEAT) pixel -= size * floor(pixel / size);
  if (wrap == GN_WRAP_MIRROR)
    pixel = fabs(pixel + 0.5 - 2 * size * round((pixel + 0.5) / (2 * size)));
  return (size_t)fmin(fmax(pixel, 0), size - 1);
}

// Linear. Only what transmits needs its colour.
static vec4s read_pixel(const cut_out *c, double x, double y) {
  size_t column = wrapped(x, c->image->width, c->material->wraps[0]);
  size_t row = wrapped(y, c->image->height, c->material->wraps[1]);
  vec4s pixel = {{0}};
  for (size_t k = c->material->transmission > 0 ? 0 : 3; k < 4; k++) {
    float value = (float)c->image->pixels[4 * (row * (size_t)c->image->width + column) + k] / 255;
    pixel.raw[k] = k == 3              ? value
                   : value <= 0.04045F ? value / 12.92F
                                       : powf((value + 0.055F) / 1.055F, 2.4F);
  }
  return pixel;
}

static vec4s sample_image(const cut_out *c, vec2s uv) {
  if (!c->image) return glms_vec4_one();
  double x = (double)uv.x * c->image->width - 0.5, y = (double)uv.y * c->image->height - 0.5;
  double left = floor(x), bottom = floor(y);
  float across = (float)(x - left);
  vec4s low = glms_vec4_lerp(read_pixel(c, left, bottom), read_pixel(c, left + 1, bottom), across);
  vec4s high =
      glms_vec4_lerp(read_pixel(c, left, bottom + 1), read_pixel(c, left + 1, bottom + 1), across);
  return glms_vec4_lerp(low, high, (float)(y - bottom));
}

// What the glass on this thread's latest ray has let through.
static _Thread_local vec3s passed;

static void pass_through(const struct RTCFilterFunctionNArguments *query) {
  const cut_out *c = query->geometryUserPtr;
  const material *m = c->material;
  const struct RTCHit *hit = (const struct RTCHit *)query->hit;  // Rays are cast one at a time.
  const uint32_t *corners = &c->mesh->indices[3 * (size_t)hit->primID];
  float weights[3] = {1 - hit->u - hit->v, hit->u, hit->v}, alpha = 0;
  vec2s uv = {{0, 0}};
  for (int k = 0; k < 3; k++) {
    const vertex *corner = &c->mesh->vertices[corners[k]];
    uv = glms_vec2_muladds(corner->uv, weights[k], uv);
    alpha += weights[k] * (float)corner->color[3] / 255;
  }
  vec4s texel = sample_image(c, uv);
  alpha *= texel.w;
  if (alpha >= material_opaque_from(m)) return;
  *query->valid = 0;
  float opacity = (1 - m->transparency) * (m->blends ? alpha : (float)(alpha >= m->cutoff));
  vec3s tint = glms_vec3_scale(glms_vec3_mul(m->color, glms_vec3(texel)), m->transmission);
  passed = glms_vec3_mul(passed, glms_vec3_lerp(glms_vec3_one(), tint, opacity));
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

static RTCScene build_mesh(const tracer *tracer, const mesh *mesh, const vertex *vertices,
                           cut_out *holes) {
  RTCGeometry triangles = rtcNewGeometry(tracer->device, RTC_GEOMETRY_TYPE_TRIANGLE);
  rtcSetSharedGeometryBuffer(triangles, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, vertices,
                             offsetof(vertex, position), sizeof(vertex), arrlenu(mesh->vertices));
  rtcSetSharedGeometryBuffer(triangles, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, mesh->indices,
                             0, sizeof(uint32_t[3]), arrlenu(mesh->indices) / 3);
  const material *material = &tracer->model->materials[mesh->material];
  if (material_opaque_from(material) > 0) {
    *holes = (cut_out){mesh,
                       material->image == NO_IMAGE ? NULL : &tracer->model->images[material->image],
                       material};
    rtcSetGeometryUserData(triangles, holes);
    rtcSetGeometryIntersectFilterFunction(triangles, pass_through);
    rtcSetGeometryOccludedFilterFunction(triangles, pass_through);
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

// `scenes` has each mesh's latest. Rigid instances share one, and a skinned one has its own.
static RTCScene scene_for(tracer *tracer, const instance *instance, RTCScene *scenes) {
  const mesh *mesh = &tracer->model->meshes[instance->mesh];
  cut_out *holes = &tracer->cut_outs[instance->mesh];
  RTCScene *scene = &scenes[instance->mesh];
  if (instance->joints) {
    if (*scene) rtcReleaseScene(*scene);
    arrput(tracer->skinned, instance_vertices(tracer->model, instance));
    *scene = build_mesh(tracer, mesh, arrlast(tracer->skinned), holes);
  } else if (!*scene) {
    *scene = build_mesh(tracer, mesh, mesh->vertices, holes);
  }
  return *scene;
}

static void build_world(tracer *tracer, RTCScene *meshes, place origin) {
  tracer->world = new_scene(tracer->device);
  FOR_EACH (const instance, instance, tracer->model->instances) {
    pose pose = {invertible(instance->pose.linear), instance->pose.origin};
    if (!tracer->model->meshes || glms_mat3_det(pose.linear) == 0) continue;
    RTCGeometry placed = rtcNewGeometry(tracer->device, RTC_GEOMETRY_TYPE_INSTANCE);
    mat4s transform = pose_relative_to(&pose, origin);
    rtcSetGeometryInstancedScene(placed, scene_for(tracer, instance, meshes));
    rtcSetGeometryTransform(placed, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, transform.raw);
    attach(tracer->world, placed, (unsigned)(instance - tracer->model->instances));
  }
  rtcCommitScene(tracer->world);
}

tracer *tracer_create(const model *model, place origin) {
  tracer *tracer = allocate(1, sizeof *tracer);
  *tracer = (struct tracer){model, rtcNewDevice(NULL), NULL,
                            allocate(arrlenu(model->meshes), sizeof(cut_out)), origin};
  RTCScene *meshes = allocate(arrlenu(model->meshes), sizeof(RTCScene));
  build_world(tracer, meshes, origin);
  for (ptrdiff_t i = 0; i < arrlen(model->meshes); i++)
    if (meshes[i]) rtcReleaseScene(meshes[i]);
  free(meshes);
  enum RTCError error = rtcGetDeviceError(tracer->device);
  if (!error) return tracer;
  if (error == RTC_ERROR_OUT_OF_MEMORY || memory_is_short()) memory_ran_out();
  complain("the ray tracer failed with Embree's error %d; try a smaller scene", (int)error);
  tracer_destroy(tracer);
  return NULL;
}

void tracer_destroy(tracer *tracer) {
  if (!tracer) return;
  rtcReleaseScene(tracer->world);
  rtcReleaseDevice(tracer->device);
  FOR_EACH (vertex *, vertices, tracer->skinned) arrfree(*vertices);
  arrfree(tracer->skinned);
  free(tracer->cut_outs);
  free(tracer);
}

static struct RTCRay to_embree(ray r, float begin, float end) {
  return (struct RTCRay){r.from.x,  r.from.y,  r.from.z, begin, r.along.x,
                         r.along.y, r.along.z, 0,        end,   UINT32_MAX};
}

static double dot(place a, place b) {
  return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}
static place minus(place a, place b) {
  return (place){{a.at[0] - b.at[0], a.at[1] - b.at[1], a.at[2] - b.at[2]}};
}
static place widened(vec3s v) { return (place){{v.x, v.y, v.z}}; }

// Embree finds the triangle, and doubles place its plane, since floats misplace a vast one's.
static hit place_hit(const tracer *tracer, ray ray, const struct RTCRayHit *query) {
  const instance *instance = &tracer->model->instances[query->hit.instID[0]];
  const mesh *mesh = &tracer->model->meshes[instance->mesh];
  place corners[3], normal;
  double reach = 0;
  float bend = 0;
  for (size_t k = 0; k < 3; k++) {
    vertex own =
        instance_vertex(tracer->model, instance, mesh->indices[3 * (size_t)query->hit.primID + k]);
    bend = fmaxf(bend, own.bend);
    corners[k] = minus(pose_apply(&instance->pose, widened(own.position)), tracer->origin);
    reach = fmax(reach, sqrt(dot(corners[k], corners[k])));
  }
  place a = minus(corners[1], corners[0]), b = minus(corners[2], corners[0]);
  for (int i = 0; i < 3; i++)
    normal.at[i] = a.at[(i + 1) % 3] * b.at[(i + 2) % 3] - a.at[(i + 2) % 3] * b.at[(i + 1) % 3];
  double length = fmax(sqrt(dot(normal, normal)), DBL_MIN);
  double distance =
      dot(minus(corners[0], widened(ray.from)), normal) / dot(widened(ray.along), normal);
  return (hit){fabs(distance) < FLT_MAX ? (float)distance : query->ray.tfar,
               VEC3(normal.at[0] / length, normal.at[1] / length, normal.at[2] / length),
               (int)query->hit.instID[0], bend, (float)(8 * FLT_EPSILON * reach)};
}

static bool intersect(const tracer *tracer, ray ray, float begin, float end,
                      struct RTCRayHit *out) {
  *out = (struct RTCRayHit){to_embree(ray, begin, end), {.geomID = RTC_INVALID_GEOMETRY_ID}};
  INTERSECT(tracer->world, out);
  return out->hit.geomID != RTC_INVALID_GEOMETRY_ID;
}

bool tracer_find(const tracer *tracer, ray ray, float begin, float end, hit *out) {
  struct RTCRayHit query;
  if (!intersect(tracer, ray, begin, end, &query)) return false;
  *out = place_hit(tracer, ray, &query);
  return true;
}

static bool is_blocked(const tracer *tracer, ray ray, float begin, float end) {
  struct RTCRay query = to_embree(ray, begin, end);
  passed = glms_vec3_one();
  OCCLUDED(tracer->world, &query);
  return query.tfar < 0;
}

// A careful ray goes on past triangles that are truly behind its start.
vec3s tracer_transmit(const tracer *tracer, ray ray, float end, bool careful) {
  struct RTCRayHit query;
  for (float begin = 0; is_blocked(tracer, ray, begin, end);) {
    if (!careful || !intersect(tracer, ray, begin, end, &query) ||
        place_hit(tracer, ray, &query).distance > 0)
      return glms_vec3_zero();
    begin = query.ray.tfar * (1 + 8 * FLT_EPSILON) + FLT_MIN;
  }
  return passed;
}
