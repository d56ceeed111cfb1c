// The top-level BVH on the GPU, for rays and for pages. Only what changes is uploaded again.
//
// The array holds the static casters' records, their nodes, the dynamic casters' nodes and their
// records, so that the nodes can be walked as one list. instances.glsl says what each texel holds.
#pragma once

#include "casters/heap.h"

// Starts as all zeros.
typedef struct instances {
  texture texels;
  uint32_t first_node, end_node;
  vec3 origin;  // Of the positions in it, in the world. It stays near the eye.
  uint64_t heap_epoch;
  group_reader read[OPAQUE_GROUP_COUNT];
} instances;

bool gn_instances_update(gpu *gpu, instances *instances, const heap *heap,
                         const caster_set *casters, const camera *camera);
