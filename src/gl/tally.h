// Counts fragments, for statistics, without waiting to learn how many. ES tells only 0 from 1.
#pragma once

#include "gl/device.h"

// Starts as all zeros.
typedef struct tally {
  GLuint query;
  bool is_pending, is_counting;
  uint32_t latest;  // The last count that has arrived.
} tally;

// The draws between these are counted, unless the last count is still on its way.
void gn_tally_begin(const device *device, tally *tally);
void gn_tally_end(const device *device, tally *tally, bool wait);
