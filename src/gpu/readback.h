// What comes back from the GPU: pixels, counts of fragments, and times. All start as zeros.
#pragma once

#include "gpu/gpu.h"

// Drivers let the CPU run fewer frames ahead than this.
enum { FRAMES_IN_FLIGHT = 4 };

// A small RGBA32UI picture that a pass sends back, and that can be taken without waiting.
typedef struct readback {
  buffer pixels;
  size_t bytes;
  void *fence;  // NULL unless a picture is on its way.
} readback;

bool gn_readback_has_arrived(gpu *gpu, const readback *readback);

// Blocks unless the picture has arrived.
bool gn_readback_finish(gpu *gpu, readback *readback, void *out);
void gn_readback_destroy(gpu *gpu, readback *readback);

typedef enum pixel_type {
  PIXELS_UNREADABLE,
  PIXELS_DEPTH,  // A float.
  PIXELS_RGBA8,
  PIXELS_RGB10,  // In 32 bits, with red lowest.
  PIXELS_RGBA32F,
} pixel_type;

// These two wait for the GPU. The first gives the type in which a colour texture can be read.
pixel_type gn_readable_type(gpu *gpu, const texture *texture);
void gn_read_pixels(gpu *gpu, const texture *texture, int layer, rect area, pixel_type type,
                    void *out);

// Counters and stopwatches are read only when the host asks for statistics, so a frame never
// asks for a result. They give the latest frame's figures if told to wait, and otherwise the latest
// that have arrived. Reading needs no gn_gpu_enter.

// One draw's fragments in each frame. ES tells only 0 from 1.
typedef struct sample_counter {
  uint32_t queries[FRAMES_IN_FLIGHT];
  unsigned begun, read;
  uint32_t latest;
} sample_counter;

uint32_t gn_counter_read(gpu *gpu, sample_counter *counter, bool waits);
void gn_counter_destroy(gpu *gpu, sample_counter *counter);

// A stretch of a frame that counts towards one part of one owner's time.
typedef struct lap {
  uint64_t owner;
  int part;
  double ms;
} lap;

typedef ARRAY(lap) lap_list;

typedef struct stopwatch {
  struct timed_frame {
    lap_list laps;
    ARRAY(uint32_t) queries;  // A timestamp for the start of each lap.
  } frames[FRAMES_IN_FLIGHT];
  unsigned begun, read;
  lap_list latest;
} stopwatch;

// Times what is submitted until gn_gpu_leave. ES has no timers.
void gn_stopwatch_start(gpu *gpu, stopwatch *watch);
const lap_list *gn_stopwatch_read(gpu *gpu, stopwatch *watch, bool waits);
void gn_stopwatch_destroy(gpu *gpu, stopwatch *watch);
