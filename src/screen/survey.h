// Tells the CPU where the visible surfaces are, from a reduced copy of the depth buffer.
//
// A real-time view learns of a frame only once the GPU has finished it, so what it knows is a hint:
// techniques use it to spend their effort well, and stay right where it is wrong.
#pragma once

#include "geometry/receivers.h"
#include "gl/readback.h"
#include "scene/depth_convention.h"
#include "screen/blocks.h"

// Drivers let the CPU run up to this many frames ahead.
enum { SURVEYS_IN_FLIGHT = 3 };

typedef enum knowledge { KNOWS_NOTHING, KNOWS_EARLIER_FRAME, KNOWS_THIS_FRAME } knowledge;

// Starts as all zeros.
typedef struct survey {
  knowledge knowledge;
  receiver_list receivers;
  int main_axis;

  texture tiles;
  GLuint framebuffer;
  struct survey_request {
    readback readback;
    camera camera;
  } requests[SURVEYS_IN_FLIGHT];
  unsigned started, finished;
  unsigned rests;  // Frames in a row that have started none.
  ARRAY(tile) latest_tiles;
  camera latest_camera;
} survey;

// Updates `knowledge`, `receivers` and `main_axis`. Only if it waits does it read the depth buffer.
bool gn_survey_update(device *device, survey *survey, const camera *camera, blocks *blocks,
                      bool wait);

// Starts to read this frame back, for later ones.
bool gn_survey_start(device *device, survey *survey, const camera *camera, blocks *blocks);

// What `latest_camera` saw, unless the survey knows nothing.
tile_grid gn_survey_latest(const survey *survey);
depth_evidence gn_survey_evidence(const survey *survey);

void gn_survey_destroy(device *device, survey *survey);
