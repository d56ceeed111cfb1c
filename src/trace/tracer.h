// The CPU back end: exact shadows from depths in memory to masks in memory, and at single points.
#pragma once

#include "scene/depth_convention.h"
#include "trace/kernel.h"

// Starts as all zeros, but for its kernel.
typedef struct tracer {
  const kernel *kernel;
  top_level levels[MESH_GROUP_COUNT];
  ARRAY(char) workspaces;
} tracer;

// One view's traced lights and their masks. Starts as all zeros.
typedef struct traced_view {
  ARRAY(traced_light) lights;
  ARRAY(float) reversed_z;
  ARRAY(uint8_t) masks;
  int width, height, channels, layers;
  unsigned frames;
  uint32_t surface_triangles;
  double ms;  // That the latest frame took.
} traced_view;

// For both, the scene's casters must be prepared.
// `channels` is the bytes in a pixel of a layer, enough for the view's lights.
bool gn_trace_masks(host *host, tracer *tracer, const scene *scene, const frame *frame,
                    surface_pixels given, int channels, traced_view *view);
bool gn_trace_points(host *host, tracer *tracer, const scene *scene, point_job job);

// What the view's latest frame saw.
depth_evidence gn_traced_evidence(const traced_view *view, const camera *camera);

void gn_copy_traced_mask(const traced_view *view, mask_span span, uint8_t *out);

void gn_traced_view_destroy(host *host, traced_view *view);
void gn_tracer_destroy(host *host, tracer *tracer);

static inline surface_pixels pixels_in_memory(const frame *frame) {
  return (surface_pixels){frame->depth_pixels, frame->normal_pixels,
                          frame->normal_pixels ? NORMALS_3F : NO_NORMALS};
}
