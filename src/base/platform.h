// The few things that C11 leaves to each system: threads, the number of cores and a steady clock.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef _WIN32
typedef struct monitor {
  void *lock, *signals[2];  // An SRWLOCK and two CONDITION_VARIABLEs.
} monitor;
typedef void *thread_handle;
#else
#include <pthread.h>
typedef struct monitor {
  pthread_mutex_t lock;
  pthread_cond_t signals[2];
} monitor;
typedef pthread_t thread_handle;
#endif

// A mutex with two condition variables, which `signal` chooses between.
void gn_monitor_init(monitor *monitor);
void gn_monitor_destroy(monitor *monitor);
void gn_monitor_enter(monitor *monitor);
void gn_monitor_leave(monitor *monitor);
void gn_monitor_wait(monitor *monitor, int signal);
void gn_monitor_wake(monitor *monitor, int signal);

typedef struct thread {
  void (*run)(void *argument);
  void *argument;
  thread_handle handle;
} thread;

// The thread takes none of the host's signals, and must stay at its address. False if the system
// refuses.
bool gn_thread_start(thread *thread);
void gn_thread_join(thread *thread);

// Returns the value before. It orders no other memory.
uint32_t gn_atomic_add(uint32_t *counter, uint32_t amount);

// Differs in a forked child.
long gn_process_id(void);

// Those that this process may run on, and no more than its container's quota keeps busy.
uint32_t gn_count_cores(void);

double gn_clock_ms(void);
