#ifndef _WIN32
#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier): for sched_getaffinity.
#endif
#include "base/platform.h"

#ifndef _WIN32
#include <sched.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

#include "base/quota.h"

// Kernels keep tiles on the stack, and musl's default is 128 KB.
enum { STACK_BYTES = 1 << 20 };

void gn_monitor_init(monitor *monitor) {
  pthread_mutex_init(&monitor->lock, NULL);
  for (int i = 0; i < 2; i++) pthread_cond_init(&monitor->signals[i], NULL);
}

void gn_monitor_destroy(monitor *monitor) {
  pthread_mutex_destroy(&monitor->lock);
  for (int i = 0; i < 2; i++) pthread_cond_destroy(&monitor->signals[i]);
}

void gn_monitor_enter(monitor *monitor) { pthread_mutex_lock(&monitor->lock); }
void gn_monitor_leave(monitor *monitor) { pthread_mutex_unlock(&monitor->lock); }

void gn_monitor_wait(monitor *monitor, int signal) {
  // NOLINTNEXTLINE(bugprone-spuriously-wake-up-functions,cert-con36-c,cert-con54-cpp)
  pthread_cond_wait(&monitor->signals[signal], &monitor->lock);
}

void gn_monitor_wake(monitor *monitor, int signal) {
  pthread_cond_broadcast(&monitor->signals[signal]);
}

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
bool gn_thread_start(thread *thread) { return (void)thread, false; }
void gn_thread_join(thread *thread) { (void)thread; }
#else
static void *run_thread(void *argument) {
  const thread *thread = argument;
  thread->run(thread->argument);
  return NULL;
}

bool gn_thread_start(thread *thread) {
  pthread_attr_t attributes;
  sigset_t all, before;
  if (pthread_attr_init(&attributes)) return false;
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  bool started = !pthread_create(&thread->handle, &attributes, run_thread, thread);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  pthread_attr_destroy(&attributes);
  return started;
}

void gn_thread_join(thread *thread) { pthread_join(thread->handle, NULL); }
#endif

// NOLINTNEXTLINE(readability-non-const-parameter): the builtin writes to it.
uint32_t gn_atomic_add(uint32_t *counter, uint32_t amount) {
  return __atomic_fetch_add(counter, amount, __ATOMIC_RELAXED);
}

long gn_process_id(void) { return (long)getpid(); }

uint32_t gn_count_cores(void) {
  long cores = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
  cpu_set_t allowed;
  if (!sched_getaffinity(0, sizeof allowed, &allowed)) cores = CPU_COUNT(&allowed);
  double quota = gn_cpu_quota("/proc/self/cgroup", "/sys/fs/cgroup");
  if (quota < (double)cores) cores = (long)(quota + 0.5);
#endif
  return cores > 1 ? (uint32_t)cores : 1;
}

double gn_clock_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}
#endif
