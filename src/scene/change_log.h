// Where in the world things lately changed. A reader keeps the count that it has seen, and must
// assume that everything changed if it has fallen too far behind.
#pragma once

#include <stdint.h>

#include "geometry/bounds.h"

// Two for each of a couple of thousand movers.
enum { REMEMBERED_CHANGES = 4096 };

// Starts as all zeros.
typedef struct change_log {
  box ring[REMEMBERED_CHANGES];
  uint8_t groups[REMEMBERED_CHANGES];  // Of the casters that changed.
  uint64_t count;
} change_log;

static inline void change_log_add(change_log *log, box bounds, int group) {
  log->groups[log->count % REMEMBERED_CHANGES] = (uint8_t)group;
  log->ring[log->count++ % REMEMBERED_CHANGES] = bounds;
}

static inline bool change_log_remembers(const change_log *log, uint64_t seen) {
  return log->count - seen <= REMEMBERED_CHANGES;
}

// `groups` has a bit for each that matters to the reader.
static inline bool change_log_concerns(const change_log *log, uint64_t number, unsigned groups) {
  return groups >> log->groups[number % REMEMBERED_CHANGES] & 1;
}

// Camera-relative.
static inline box change_log_at(const change_log *log, uint64_t number, vec3 eye) {
  return box_from_origin(log->ring[number % REMEMBERED_CHANGES], eye);
}
