// What `gnomon check` found, and printing it.
#pragma once

#include <stdbool.h>
#include "common/label.h"
#include "common/list.h"

// One technique at one level, by its worst scene. Blots are in percent.
typedef struct accuracy_row {
  const char *level, *technique, *scene;
  double still, moving, limit;
  bool has_failed;  // It could not be drawn.
} accuracy_row;

typedef struct time_row {
  const char *scene, *technique;
  double gpu_ms;  // Or, on ES, which has no timers, until the GPU has finished.
  double cpu_ms;  // Until the calls return.
  double against_baseline, blots;
} time_row;

typedef struct findings {
  label renderer, version;
  int width, height;
  accuracy_row *accuracy;  // A list.
  time_row *times;         // A list.
} findings;

static inline bool row_is_faulty(const accuracy_row *row) {
  return row->has_failed || row->still > row->limit || row->moving > row->limit;
}

int findings_count_faults(const findings *findings);
void findings_print(const findings *findings);
void findings_print_json(const findings *findings);
