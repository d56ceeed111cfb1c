// Times the parts of a frame on the GPU, without waiting to learn how long they took.
#pragma once

#include "gl/device.h"

enum { FRAMES_TIMED_AT_ONCE = 4 };

typedef struct lap {
  uint64_t owner;
  int part;
  double ms;
} lap;

typedef ARRAY(lap) lap_list;

// Starts as all zeros.
typedef struct stopwatch {
  struct timed_frame {
    lap_list laps;
    ARRAY(GLuint) queries;  // One for the start of each lap.
  } frames[FRAMES_TIMED_AT_ONCE];
  unsigned started, finished;
  bool is_running;
  lap_list latest;  // Of the last frame whose times have arrived.
} stopwatch;

// The frame goes untimed if too many are still on their way, or if GL has no timers.
void gn_stopwatch_start(const device *device, stopwatch *watch);

// What follows is one owner's part, until the next lap. Does nothing unless the watch is running.
void gn_stopwatch_lap(const device *device, stopwatch *watch, uint64_t owner, int part);

void gn_stopwatch_stop(const device *device, stopwatch *watch, bool wait);
void gn_stopwatch_destroy(const device *device, stopwatch *watch);
