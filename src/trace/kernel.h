// What the vector kernels are given. kernel/ holds their one source, and each file in simd/
// compiles it for one instruction set.
//
// Kernels work in floats about an origin that is kept in doubles: the eye, or a queried point.
#pragma once

#include <string.h>

#include "geometry/frame.h"
#include "trace/top_level.h"

#if defined(GNOMON_NO_SIMD)
#define TRACES_IN_PLAIN_C 1
#elif defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define TRACES_ON_X86 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define TRACES_ON_NEON 1
#elif defined(__wasm__)
#define TRACES_ON_WASM 1
#else
#define TRACES_IN_PLAIN_C 1
#endif

// A tile of pixels walks the BVH together, and a vector holds one of its blocks. A worker
// takes a strip of tiles at a time.
enum { BLOCK_SIDE = 4, TILE_SIDE = 16, TILES_PER_STRIP = 16 };

// What a worker keeps is not on its stack, which may be a small one of the host's.
enum { WORKSPACE_BYTES = 1 << 19, WORKSPACE_ALIGNMENT = 64 };

typedef struct traced_scene {
  const top_level *levels;  // MESH_GROUP_COUNT of them.
  const sections *sections;
  char *workspaces;  // One for each worker.
} traced_scene;

typedef struct traced_light {
  light light;
  rect area;               // The pixels that it can reach.
  int mask;                // As plan/plan.h has it.
  uint32_t traced_pixels;  // Counted by the kernel.
} traced_light;

typedef enum normal_format {
  NO_NORMALS,
  NORMALS_8,
  NORMALS_10,
  NORMALS_3F,
  NORMALS_4F
} normal_format;

// What the host's camera saw, with no gap between rows.
typedef struct surface_pixels {
  const float *depth;  // NULL if the casters are to be looked at.
  const void *normals;
  normal_format format;  // The first two are 32 bits with red lowest, and unsigned.
} surface_pixels;

// Masks lie as they do in the mask texture: layers of pixels of up to MASKS_PER_LAYER bytes.
typedef struct mask_pixels {
  uint8_t *bytes;
  int channels, layers;
} mask_pixels;

typedef struct frame_job {
  traced_scene scene;
  const frame *frame;
  surface_pixels given;
  float *reversed_z;  // The true surfaces', in whole tiles, with a border of 0 two pixels wide.
  size_t reversed_z_stride;
  traced_light *lights;
  size_t light_count;
  mask_pixels masks;
  uint32_t next_strip;
  uint32_t surface_triangles;  // Counted by the kernel.
} frame_job;

// The host's vectors, where they lie.
typedef struct vector_array {
  const char *bytes;
  size_t stride, axis_stride;
  bool has_doubles;
} vector_array;

typedef struct point_job {
  traced_scene scene;
  const light *light;
  vector_array positions, normals;  // The second's bytes may be NULL.
  size_t count;
  bool is_colored;
  float *visibility;
  uint32_t next_step;
} point_job;

enum { POINTS_PER_STEP = 256 };

// Each is a loop_step of base/workers.h.
typedef struct kernel {
  const char *name;
  void (*find_surfaces)(void *frame_job, uint32_t worker);
  void (*find_masks)(void *frame_job, uint32_t worker);  // Once all surfaces are found.
  void (*query_points)(void *point_job, uint32_t worker);
} kernel;

extern const kernel gn_avx512_kernel, gn_avx2_kernel, gn_sse2_kernel, gn_neon_kernel,
    gn_wasm_kernel, gn_scalar_kernel;

// The fastest that this machine runs if the name is NULL. Otherwise that one, or NULL.
const kernel *gn_find_kernel(const char *name);

static inline void *workspace_of(const traced_scene *scene, uint32_t worker) {
  return scene->workspaces + (size_t)worker * WORKSPACE_BYTES;
}

static inline uint32_t strips_across(const camera *camera) {
  return (uint32_t)(camera->width - 1) / (TILE_SIDE * TILES_PER_STRIP) + 1;
}

static inline double number_at(const char *at, bool is_double) {
  float single = 0;
  double number = 0;
  if (is_double) return memcpy(&number, at, sizeof number), number;
  return memcpy(&single, at, sizeof single), single;
}

static inline vec3 vector_at(const vector_array *array, size_t i) {
  const char *at = array->bytes + i * array->stride;
  return (vec3){number_at(at, array->has_doubles),
                number_at(at + array->axis_stride, array->has_doubles),
                number_at(at + 2 * array->axis_stride, array->has_doubles)};
}

static inline vec3 point_position(const point_job *job, size_t i) {
  return vector_at(&job->positions, i);
}
