// Tells the CPU where the visible surfaces are, from a reduced copy of their depths (Lauritzen,
// Salvi and Lefohn, "Sample Distribution Shadow Maps", 2011).
//
// A real-time view learns of a frame only once the GPU has finished it, so what it knows is a hint.
// Where that is outdated, as after a cut, a few rays against the casters make a better one.
#pragma once

#include "scene/depth_convention.h"
#include "surface/surfaces.h"

// One view's. Starts as all zeros.
typedef struct reduction {
  receiver_list receivers;  // Those that this frame is expected to show.
  int main_axis;
  bool is_estimated;   // They are from rays, in part.
  bool starts_afresh;  // What was fitted to the last frame's is no guide to these.
  bool is_quiet;       // Neither the camera nor any surface has moved, as far as is known.

  texture texels;
  struct reduction_request {
    readback readback;
    camera camera;
  } requests[FRAMES_IN_FLIGHT];
  unsigned started, finished;
  ARRAY(tile) tiles, earlier_tiles;
  camera camera;  // That saw `tiles`.
} reduction;

// Starts to send this frame's surfaces back, unless too many frames are on their way.
bool gn_record_reduction(gpu *gpu, reduction *reduction, const surfaces *surfaces,
                         const camera *camera, stream_span camera_block);

// Takes in what has arrived, or waits for all that has been submitted, and lists the receivers.
bool gn_find_receivers(gpu *gpu, reduction *reduction, const caster_set *casters,
                       const camera *camera, bool waits);

// After a frame has failed: requests that were recorded and never submitted will not arrive.
void gn_reduction_forget(gpu *gpu, reduction *reduction);

depth_evidence gn_reduction_evidence(const reduction *reduction);
void gn_reduction_destroy(gpu *gpu, reduction *reduction);
