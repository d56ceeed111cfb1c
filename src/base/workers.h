// Spreads a loop over the context's threads, or over the host's task system.
#pragma once

#include "base/host.h"

enum { MAX_THREADS = 256 };

// Sets host->workers. `threads` counts the caller's, and is 0 for all cores. `run_tasks` may be
// NULL.
bool gn_workers_create(host *host, uint32_t threads, gn_tasks_callback run_tasks);
void gn_workers_destroy(host *host);

uint32_t gn_count_threads(const host *host);

// A step must not allocate, report, or start another loop.
typedef void (*loop_step)(void *data, uint32_t index);

// Calls the step for each index below `count`, in any order, and returns when all have returned.
void gn_parallel_for(const host *host, uint32_t count, loop_step step, void *data);

static inline uint32_t count_chunks(size_t items, size_t chunk) {
  return (uint32_t)((items + chunk - 1) / chunk);
}

// The end of a chunk's items.
static inline size_t chunk_end(size_t items, size_t chunk, uint32_t index) {
  size_t end = chunk * ((size_t)index + 1);
  return end < items ? end : items;
}
