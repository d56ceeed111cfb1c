#include "base/platform.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

void gn_monitor_init(monitor *monitor) { *monitor = (struct monitor){0}; }
void gn_monitor_destroy(monitor *monitor) { (void)monitor; }
void gn_monitor_enter(monitor *monitor) { AcquireSRWLockExclusive((SRWLOCK *)&monitor->lock); }
void gn_monitor_leave(monitor *monitor) { ReleaseSRWLockExclusive((SRWLOCK *)&monitor->lock); }

void gn_monitor_wait(monitor *monitor, int signal) {
  SleepConditionVariableSRW((CONDITION_VARIABLE *)&monitor->signals[signal],
                            (SRWLOCK *)&monitor->lock, INFINITE, 0);
}

void gn_monitor_wake(monitor *monitor, int signal) {
  WakeAllConditionVariable((CONDITION_VARIABLE *)&monitor->signals[signal]);
}

static DWORD WINAPI run_thread(void *argument) {
  const thread *thread = argument;
  thread->run(thread->argument);
  return 0;
}

bool gn_thread_start(thread *thread) {
  thread->handle = CreateThread(NULL, 0, run_thread, thread, 0, NULL);
  return thread->handle;
}

void gn_thread_join(thread *thread) {
  WaitForSingleObject(thread->handle, INFINITE);
  CloseHandle(thread->handle);
}

uint32_t gn_atomic_add(uint32_t *counter, uint32_t amount) {
  return (uint32_t)InterlockedExchangeAdd((volatile LONG *)counter, (LONG)amount);
}

long gn_process_id(void) { return (long)GetCurrentProcessId(); }

uint32_t gn_count_cores(void) {
  DWORD_PTR allowed = 0, all = 0;
  uint32_t cores = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
  for (; allowed; allowed &= allowed - 1) cores++;
  return cores ? cores : 1;
}

double gn_clock_ms(void) {
  LARGE_INTEGER ticks, per_second;
  QueryPerformanceCounter(&ticks);
  QueryPerformanceFrequency(&per_second);
  return 1e3 * (double)ticks.QuadPart / (double)per_second.QuadPart;
}
#endif
