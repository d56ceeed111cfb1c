// Draco's decoder, for C.
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

struct draco_geometry;

// Tightly packed elements, as a glTF accessor describes them.
struct draco_array {
  char *data;  // To free. NULL if there is no such array.
  size_t size, count;
  int component_type, width;
};

// NULL if the data is damaged.
struct draco_geometry *draco_decode(const char *data, size_t size);
void draco_destroy(struct draco_geometry *geometry);

// A list of triangles. A point cloud has none.
struct draco_array draco_indices(const struct draco_geometry *geometry);
struct draco_array draco_attribute(const struct draco_geometry *geometry, int id);

#ifdef __cplusplus
}
#endif
