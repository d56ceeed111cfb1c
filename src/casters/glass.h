// One view's copy of the glass, for rays. It is all in one array, behind the lookup's table, so
// that it costs a host no texture unit.
//
// After the table comes a header: the top level's first node, its end and the count of section
// planes; the eye, from its origin; and those planes. Then come the top level, and the meshes.
#pragma once

#include "casters/instances.h"

// Starts as all zeros.
typedef struct glass_array {
  heap heap;
  uint32_t header;  // 0 if there is no glass.
  uint32_t end_node;
  vec3 origin;
  group_reader read;
  uint64_t heap_epoch;
} glass_array;

// Keeps the first `table_texels` for the lookup.
bool gn_glass_update(gpu *gpu, glass_array *glass, const scene *scene, const camera *camera,
                     size_t table_texels);
