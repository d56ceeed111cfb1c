#include "common/memory.h"

#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/messages.h"

// More than a driver asks for at once, for its libraries and its threads' stacks.
static const size_t AMPLE_BYTES = 1U << 29;

static const int CRASHES[] = {SIGABRT, SIGBUS, SIGSEGV};

static char limit[64];
static bool is_guarded;
static struct sigaction unguarded[NSIG];

const char *memory_limit(void) { return *limit ? limit : NULL; }

bool memory_is_short(void) {
  if (!*limit) return false;
  void *probe = mmap(NULL, AMPLE_BYTES, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return probe == MAP_FAILED || munmap(probe, AMPLE_BYTES);
}

void memory_ran_out(void) {
  static atomic_flag is_said = ATOMIC_FLAG_INIT;
  while (atomic_flag_test_and_set(&is_said)) pause();  // Another thread is ending the process.
  char line[256];
  char *end = stpcpy(line, "gnomon: out of memory");
  if (*limit) end = stpcpy(stpcpy(stpcpy(end, " within "), limit), "; raise that, or");
  end = stpcpy(end,
               *limit ? " use a smaller scene or --size\n" : "; use a smaller scene or --size\n");
  while (write(STDERR_FILENO, line, (size_t)(end - line)) < 0 && errno == EINTR) continue;
  _exit(FAILED);
}

// The thread that crashes is the one whose allocation failed, so errno is still that call's.
static void on_crash(int number, siginfo_t *info, void *context) {
  (void)context;
  if (errno == ENOMEM || memory_is_short()) memory_ran_out();
  sigaction(number, &unguarded[number], NULL);
  if (info->si_code <= 0) raise(number);  // A fault happens again by itself.
}

static void on_exiting(void) {
  if (is_guarded && memory_is_short()) memory_ran_out();
}

static void describe_limit(void) {
  struct rlimit all, data;
  getrlimit(RLIMIT_AS, &all);
  getrlimit(RLIMIT_DATA, &data);
  bool is_data = data.rlim_cur < all.rlim_cur;
  rlim_t most = is_data ? data.rlim_cur : all.rlim_cur;
  if (most != RLIM_INFINITY)
    snprintf(limit, sizeof limit, "the %.0f MB that `ulimit -%c` allows", megabytes(most),
             is_data ? 'd' : 'v');
}

void memory_guard(void) {
  describe_limit();
  if (*limit) mallopt(M_ARENA_MAX, 1);  // Otherwise each thread reserves 64 MB.
  struct sigaction action = {.sa_sigaction = on_crash, .sa_flags = SA_SIGINFO};
  for (size_t i = 0; i < COUNT_OF(CRASHES); i++)
    sigaction(CRASHES[i], &action, &unguarded[CRASHES[i]]);
  is_guarded = !atexit(on_exiting);
}

void memory_unguard(void) { is_guarded = false; }

static void *or_exit(void *block) {
  if (!block) memory_ran_out();
  return block;
}

void *allocate(size_t count, size_t size) { return or_exit(calloc(count ? count : 1, size)); }

char *text_of(const char *format, ...) {
  char *text = NULL;
  va_list arguments;
  va_start(arguments, format);
  int length = vasprintf(&text, format, arguments);
  va_end(arguments);
  return or_exit(length < 0 ? NULL : text);
}
