// Prints, as JSON, what it takes to make a million triangles ready for rays: the CPU back end's
// time and memory, and the time of Embree's default build. Both use all cores, and take turns.
#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif
#include <gnomon/gnomon.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/clock.h"
#include "load/shapes.h"

enum { SPHERE_SIDES = 1000, ROUNDS = 5 };

static void *count_bytes(void *user, void *block, size_t size) {
  size_t *bytes = user;
  *bytes -= malloc_usable_size(block);
  if (!size) return free(block), NULL;
  block = realloc(block, size);
  *bytes += malloc_usable_size(block);
  return block;
}

// A mesh is made ready when it is first traced. Returns NAN if that fails.
static double time_gnomon(const mesh *shape, size_t *bytes_kept) {
  size_t bytes = 0;
  gn_context *gn = gn_create(&GN_DESC(gn_context_desc, .backend = GN_BACKEND_CPU,
                                      .reallocate = count_bytes, .user = &bytes));
  gn_light sun = gn_light_create(gn, &GN_DESC(gn_light_desc, .direction = {0, -1, 0}));
  float below[3] = {0, -2, 0}, lit = 1;
  double start = clock_seconds();
  gn_mesh made = gn_mesh_create(
      gn, &GN_DESC(gn_mesh_desc, .positions = &shape->vertices->position,
                   .position_stride = sizeof(vertex), .vertex_count = arrlenu(shape->vertices),
                   .indices = shape->indices, .index_count = arrlenu(shape->indices)));
  gn_caster_create(gn, &GN_DESC(gn_caster_desc, .mesh = made));
  gn_query_points(gn, sun, &GN_DESC(gn_points_desc, .positions = below, .count = 1), &lit);
  double ms = 1e3 * (clock_seconds() - start);
  *bytes_kept = bytes;
  gn_destroy(gn);
  return lit == 0 ? ms : NAN;
}

static double time_embree(const mesh *shape) {
  RTCDevice device = rtcNewDevice(NULL);
  double start = clock_seconds();
  RTCScene scene = rtcNewScene(device);
  RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
  rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                             shape->vertices, offsetof(vertex, position), sizeof(vertex),
                             arrlenu(shape->vertices));
  rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, shape->indices,
                             0, sizeof(uint32_t[3]), arrlenu(shape->indices) / 3);
  rtcCommitGeometry(geometry);
  rtcAttachGeometry(scene, geometry);
  rtcCommitScene(scene);
  double ms = rtcGetDeviceError(device) ? NAN : 1e3 * (clock_seconds() - start);
  rtcReleaseGeometry(geometry);
  rtcReleaseScene(scene);
  rtcReleaseDevice(device);
  return ms;
}

int main(void) {
  mesh shape = shape_sphere(SPHERE_SIDES);
  double ours = INFINITY, embrees = INFINITY;
  size_t bytes = 0, triangles = arrlenu(shape.indices) / 3;
  for (int round = 0; round < ROUNDS; round++) {
    ours = fmin(ours, time_gnomon(&shape, &bytes));
    embrees = fmin(embrees, time_embree(&shape));
  }
  arrfree(shape.vertices);
  arrfree(shape.indices);
  if (!isfinite(ours + embrees)) return fputs("A build failed\n", stderr), EXIT_FAILURE;
  printf("{\"triangles\": %zu, \"bytes\": %zu, \"ms\": %.1f, \"embree_ms\": %.1f}\n", triangles,
         bytes, ours, embrees);
  return EXIT_SUCCESS;
}
