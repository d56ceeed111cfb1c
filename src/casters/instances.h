// The rigid casters' top-level BVH on the GPU, for rays and for pages. Only what changes is
// uploaded again.
//
// The array holds the static casters' records, their nodes, the dynamic casters' nodes and their
// records, so that the nodes can be walked as one list. nodes.glsl says what each texel holds.
#pragma once

#include "casters/heap.h"

// Starts as all zeros.
typedef struct instances {
  texture texels;
  uint32_t first_node, end_node;
  vec3 origin;  // Of the positions in it, in the world. It stays near the eye.
  uint64_t heap_epoch;
  group_reader read[RIGID_GROUP_COUNT];
} instances;

// For a top level in its heap's own texels. The second returns the end of its nodes.
size_t gn_count_group_texels(const caster_group *group);
uint32_t gn_upload_group(gpu *gpu, const heap *heap, const caster_group *group, vec3 origin,
                         uint32_t first);

// Whether floats about an origin have become too coarse for the camera.
bool gn_has_drifted(vec3 origin, const camera *camera);

bool gn_instances_update(gpu *gpu, instances *instances, const heap *heap,
                         const caster_set *casters, const camera *camera);
