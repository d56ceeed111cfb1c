// Prints, as JSON, the time of a year's sun hours at 10-minute steps for 10,000 points, by the
// command's own code and by Embree on the same rays. Both use all cores. Embree is timed in three
// ways, and without building its BVH; its flag for coherent rays makes it no faster here.
//
// Usage: time_sun_hours SCENE [DAYS]
#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif
#include <stdio.h>
#include <stdlib.h>

#include "common/clock.h"
#include "common/memory.h"
#include "load/load.h"
#include "render/subject.h"
#include "render/tracer.h"
#include "sun/hours.h"
#include "sun/order.h"

enum { SIDE = 100, POINTS = SIDE * SIDE, LANES = 16, NEW_YEAR_2026 = 20454 };

static const site VIENNA = {48.21, 16.37};
static const float LIFT = 1e-5F;  // Of the subject's radius, since Embree needs its rays lifted.

// A grid over the subject, dropped onto whatever is below, in the order that the command would use.
static spot *drop_spots(const model *model) {
  subject subject = find_subject(model, VEC3(0, 1, 0));
  tracer *tracer = tracer_create(model, subject.center);
  if (!tracer) return NULL;
  vec3s low = subject.bounds.low, size = extent_size(subject.bounds);
  float radius = extent_radius(subject.bounds);
  spot *spots = NULL, *ordered = NULL;
  for (int i = 0; i < POINTS; i++) {
    div_t at = div(i, SIDE);
    ray down = {VEC3(low.x + size.x * (at.rem + 0.5) / SIDE, 2 * radius,
                     low.z + size.z * (at.quot + 0.5) / SIDE),
                VEC3(0, -1, 0)};
    hit hit = {2 * radius - low.y, VEC3(0, 1, 0)};
    tracer_find(tracer, down, 0, INFINITY, &hit);
    vec3s normal = glms_vec3_scale(hit.normal, hit.normal.y < 0 ? -1 : 1);
    vec3s on = glms_vec3_muladds(down.along, hit.distance, down.from);
    arrput(spots, ((spot){place_plus(subject.center, glms_vec3_muladds(normal, LIFT * radius, on)),
                          normal}));
  }
  uint32_t *order = order_places(spots, arrlenu(spots), sizeof *spots);
  FOR_EACH (const uint32_t, i, order) arrput(ordered, spots[*i]);
  arrfree(order);
  arrfree(spots);
  tracer_destroy(tracer);
  return ordered;
}

// Embree at its best: one flat BVH of high quality.
static RTCScene build_flat(RTCDevice device, const model *model) {
  RTCScene scene = rtcNewScene(device);
  rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
  FOR_EACH (const instance, instance, model->instances) {
    const mesh *mesh = &model->meshes[instance->mesh];
    mat4s world_from_mesh = pose_relative_to(&instance->pose, (place){{0}});
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    vec3s *placed = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                            sizeof *placed, arrlenu(mesh->vertices));
    FOR_EACH (const vertex, own, mesh->vertices)
      *placed++ = glms_mat4_mulv3(world_from_mesh, own->position, 1);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, mesh->indices,
                               0, sizeof(uint32_t[3]), arrlenu(mesh->indices) / 3);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
  }
  rtcCommitScene(scene);
  return scene;
}

#if RTC_VERSION_MAJOR >= 4
static void occlude_ray(RTCScene scene, struct RTCRay *ray) { rtcOccluded1(scene, ray, NULL); }

static void occlude_packet(RTCScene scene, const int *valid, struct RTCRay16 *rays) {
  rtcOccluded16(valid, scene, rays, NULL);
}
#else
static void occlude_ray(RTCScene scene, struct RTCRay *ray) {
  struct RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  rtcOccluded1(scene, &context, ray);
}

static void occlude_packet(RTCScene scene, const int *valid, struct RTCRay16 *rays) {
  struct RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  rtcOccluded16(valid, scene, &context, rays);
}
#endif

static bool faces(const spot *spot, const sun_sample *sun) {
  return glms_vec3_dot(spot->normal, sun->direction) <= 0;
}

static struct RTCRay ray_to(const spot *spot, const sun_sample *sun) {
  vec3s from = offset_from((place){{0}}, spot->position), way = sun->direction;
  return (struct RTCRay){from.x, from.y, from.z, 0,        -way.x,
                         -way.y, -way.z, 0,      INFINITY, UINT32_MAX};
}

// Each way of tracing adds up the hours of LANES spots.
typedef void (*method)(RTCScene scene, const sun_sample *path, const spot *spots, double *hours);

static void by_single_rays(RTCScene scene, const sun_sample *path, const spot *spots,
                           double *hours) {
  for (int i = 0; i < LANES; i++)
    FOR_EACH (const sun_sample, sun, path) {
      if (!faces(&spots[i], sun)) continue;
      struct RTCRay ray = ray_to(&spots[i], sun);
      occlude_ray(scene, &ray);
      if (ray.tfar >= 0) hours[i] += sun->hours;
    }
}

typedef struct packet {
  _Alignas(64) int valid[LANES];
  struct RTCRay16 rays;
} packet;

static void set_lane(packet *p, int i, const spot *spot, const sun_sample *sun) {
  struct RTCRay ray = ray_to(spot, sun);
  struct RTCRay16 *r = &p->rays;
  r->org_x[i] = ray.org_x, r->org_y[i] = ray.org_y, r->org_z[i] = ray.org_z;
  r->dir_x[i] = ray.dir_x, r->dir_y[i] = ray.dir_y, r->dir_z[i] = ray.dir_z;
  r->tfar[i] = ray.tfar, r->mask[i] = ray.mask;
  p->valid[i] = faces(spot, sun) ? -1 : 0;
}

static bool is_lit(const packet *p, int i) { return p->valid[i] && p->rays.tfar[i] >= 0; }

static void by_packets_of_spots(RTCScene scene, const sun_sample *path, const spot *spots,
                                double *hours) {
  packet p = {0};
  FOR_EACH (const sun_sample, sun, path) {
    for (int i = 0; i < LANES; i++) set_lane(&p, i, &spots[i], sun);
    occlude_packet(scene, p.valid, &p.rays);
    for (int i = 0; i < LANES; i++) hours[i] += is_lit(&p, i) * sun->hours;
  }
}

static void by_packets_of_suns(RTCScene scene, const sun_sample *path, const spot *spots,
                               double *hours) {
  packet p = {0};
  for (int k = 0; k < LANES; k++)
    for (ptrdiff_t first = 0; first < arrlen(path); first += LANES) {
      int count = (int)fmin((double)(arrlen(path) - first), LANES);
      for (int i = 0; i < count; i++) set_lane(&p, i, &spots[k], &path[first + i]);
      for (int i = count; i < LANES; i++) p.valid[i] = 0;
      occlude_packet(scene, p.valid, &p.rays);
      for (int i = 0; i < count; i++) hours[k] += is_lit(&p, i) * path[first + i].hours;
    }
}

static double time_embree(RTCScene scene, method trace, const sun_sample *path, const spot *spots,
                          double *hours) {
  double start = clock_seconds();
  for (int i = 0; i < POINTS; i++) hours[i] = 0;
#pragma omp parallel for schedule(dynamic)
  for (int first = 0; first < POINTS; first += LANES)
    trace(scene, path, spots + first, hours + first);
  return 1e3 * (clock_seconds() - start);
}

static double time_gnomon(const sun_meter *meter, const sun_sample *path, const spot *spots,
                          double *hours) {
  double start = clock_seconds();
  if (!sun_meter_sum(meter, path, spots, hours)) exit(EXIT_FAILURE);
  return 1e3 * (clock_seconds() - start);
}

static void race(const sun_meter *meter, RTCScene scene, const sun_sample *path,
                 const spot *spots) {
  static const method METHODS[] = {by_single_rays, by_packets_of_spots, by_packets_of_suns};
  static double ours[POINTS], theirs[POINTS];
  double embree_ms[COUNT_OF(METHODS)], mean = 0, difference = 0;
  double ms = time_gnomon(meter, path, spots, ours);
  for (size_t i = 0; i < COUNT_OF(METHODS); i++)
    embree_ms[i] = time_embree(scene, METHODS[i], path, spots, theirs);
  for (int i = 0; i < POINTS; i++) {
    mean += ours[i] / POINTS;
    difference += fabs(ours[i] - theirs[i]) / POINTS;
  }
  printf(
      "{\"rays\": %td, \"mean_hours\": %.4f, \"mean_difference\": %.6f, \"ms\": %.0f, "
      "\"embree_ms\": "
      "{\"single rays\": %.0f, \"packets of points\": %.0f, \"packets of suns\": %.0f}}\n",
      POINTS * arrlen(path), mean, difference, ms, embree_ms[0], embree_ms[1], embree_ms[2]);
}

int main(int argc, char **argv) {
  int days = argc == 3 ? (int)strtol(argv[2], NULL, 10) : 365;
  if (argc < 2 || argc > 3 || days < 1)
    return fputs("Usage: time_sun_hours SCENE [DAYS]\n", stderr), 2;
  model model;
  sun_meter meter;
  if (!model_load(argv[1], &model) || !sun_meter_open(&model, &meter)) return EXIT_FAILURE;
  spot *spots = drop_spots(&model);
  if (!spots) return EXIT_FAILURE;
  sun_sample *path = sun_path(
      &(sun_path_desc){VIENNA, {NEW_YEAR_2026, NEW_YEAR_2026 + days - 1}, 10, VEC3(0, 1, 0)});
  RTCDevice device = rtcNewDevice(NULL);
  RTCScene scene = build_flat(device, &model);
  race(&meter, scene, path, spots);
  rtcReleaseScene(scene);
  rtcReleaseDevice(device);
  arrfree(path);
  arrfree(spots);
  sun_meter_close(&meter);
  model_destroy(&model);
  return EXIT_SUCCESS;
}
