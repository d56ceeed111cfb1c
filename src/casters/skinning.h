// Skins every posed caster once, into an array that all of the frame's draws pull from. A frame
// uploads only the joints' matrices.
#pragma once

#include "casters/heap.h"

// Starts as all zeros.
typedef struct skinning {
  texture joints, vertices;
  ARRAY(struct skinned_run) runs;  // Scratch.
  group_reader read;               // Of the deforming casters.
} skinning;

// Does nothing unless one of them has changed. The heap must be up to date.
bool gn_record_skinning(gpu *gpu, skinning *skinning, const heap *heap, const caster_set *casters);

void gn_skinning_destroy(gpu *gpu, skinning *skinning);
