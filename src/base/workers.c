#include "base/workers.h"

#include "base/memory.h"
#include "base/platform.h"

enum { LOOP_STARTED, LOOP_LEFT };  // The monitor's signals.

typedef struct loop {
  loop_step step;
  void *data;
  uint32_t count, next;
} loop;

typedef struct workers {
  uint32_t wanted;  // With the caller.
  gn_tasks_callback run_tasks;
  long process;  // The one in which the threads run; 0 before they start.
  uint32_t started;
  thread threads[MAX_THREADS];

  monitor monitor;  // Guards the rest.
  loop *loop;       // NULL once no more threads may join it.
  uint64_t loops;
  uint32_t busy;
  bool is_closing;
} workers;

static void take_steps(void *work) {
  loop *loop = work;
  for (uint32_t i = 0; (i = gn_atomic_add(&loop->next, 1)) < loop->count;)
    loop->step(loop->data, i);
}

static void serve(void *argument) {
  workers *w = argument;
  uint64_t served = 0;
  gn_monitor_enter(&w->monitor);
  while (!w->is_closing) {
    loop *loop = w->loop;
    if (!loop || served == w->loops) {
      gn_monitor_wait(&w->monitor, LOOP_STARTED);
      continue;
    }
    served = w->loops;
    w->busy++;
    gn_monitor_leave(&w->monitor);
    take_steps(loop);
    gn_monitor_enter(&w->monitor);
    if (!--w->busy) gn_monitor_wake(&w->monitor, LOOP_LEFT);
  }
  gn_monitor_leave(&w->monitor);
}

// A forked child has none of the parent's threads, and its copy of the monitor may be held by one.
static void start_threads(workers *w) {
  w->process = gn_process_id();
  gn_monitor_init(&w->monitor);
  for (w->started = 0; w->started + 1 < w->wanted; w->started++) {
    w->threads[w->started] = (thread){serve, w};
    if (!gn_thread_start(&w->threads[w->started])) break;
  }
}

// The caller works too, and does not wait for a thread that has yet to wake.
static void share(workers *w, loop *loop) {
  if (w->process != gn_process_id()) start_threads(w);
  gn_monitor_enter(&w->monitor);
  w->loop = loop;
  w->loops++;
  gn_monitor_leave(&w->monitor);
  gn_monitor_wake(&w->monitor, LOOP_STARTED);
  take_steps(loop);
  gn_monitor_enter(&w->monitor);
  w->loop = NULL;
  while (w->busy) gn_monitor_wait(&w->monitor, LOOP_LEFT);
  gn_monitor_leave(&w->monitor);
}

void gn_parallel_for(const host *host, uint32_t count, loop_step step, void *data) {
  loop loop = {step, data, count};
  uint32_t threads = gn_count_threads(host);
  if (threads < 2 || count < 2)
    take_steps(&loop);
  else if (host->workers->run_tasks)
    host->workers->run_tasks(host->user, take_steps, &loop, threads < count ? threads : count);
  else
    share(host->workers, &loop);
}

uint32_t gn_count_threads(const host *host) { return host->workers ? host->workers->wanted : 1; }

bool gn_workers_create(host *host, uint32_t threads, gn_tasks_callback run_tasks) {
  workers *w = host->workers = NEW(host, workers, 1);
  if (!w) return false;
  w->wanted = threads ? threads : gn_count_cores();
  if (w->wanted > MAX_THREADS) w->wanted = MAX_THREADS;
  w->run_tasks = run_tasks;
  return true;
}

void gn_workers_destroy(host *host) {
  workers *w = host->workers;
  if (w && w->process == gn_process_id()) {
    gn_monitor_enter(&w->monitor);
    w->is_closing = true;
    gn_monitor_leave(&w->monitor);
    gn_monitor_wake(&w->monitor, LOOP_STARTED);
    for (uint32_t i = 0; i < w->started; i++) gn_thread_join(&w->threads[i]);
    gn_monitor_destroy(&w->monitor);
  }
  gn_free(host, w);
  host->workers = NULL;
}
