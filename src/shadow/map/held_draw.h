// A backstop cascade's draw of the resting casters, kept on the GPU to be issued again.
//
// The GPU nearly always skips the backstop, but the CPU cannot know that and must offer it in every
// frame. Culling and uploading it afresh would make each frame cost as much as the world is large.
#pragma once

#include "shadow/common/caster_pass.h"
#include "shadow/map/kept_cascade.h"

// Starts as all zeros.
typedef struct held_draw {
  caster_pass pass;       // Only its batches and its stream.
  ARRAY(uint32_t) slots;  // Each instance's, in the resting group.
  mat4 map_from_face;     // This and the rest are what it was made from.
  int face, main_axis, width, height;
  map_subject subject;
  group_reader read;
  uint64_t layout;  // The small meshes'.
} held_draw;

// As gn_atlas_draw, for a draw that skips no group and needs every cell.
bool gn_held_draw(const job *job, atlas *atlas, const atlas_draw *draw, held_draw *held);

void gn_held_draw_destroy(device *device, held_draw *held);
