#include "common/progress.h"

#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

#include "common/clock.h"

static const double QUIET_SECONDS = 1;

static struct progress {
  const char *things;  // NULL outside a job.
  int count;
  double done, start;
  bool is_shown;
} job;

void progress_begin(const char *things, int count) {
  job = (struct progress){isatty(STDERR_FILENO) ? things : NULL, count, .start = clock_seconds()};
}

void progress_advance(double amount) {
  double elapsed = clock_seconds() - job.start;
  job.done += amount;
  if (!job.things || elapsed < QUIET_SECONDS || job.done <= 0) return;
  long left = (long)(elapsed * (job.count / job.done - 1) + 0.5);
  fprintf(stderr, "\r%3.0f%%, ", 100 * job.done / job.count);
  if (job.count > 1) fprintf(stderr, "%d of %d %s, ", (int)job.done, job.count, job.things);
  fprintf(stderr, "%ld:%02ld left\033[K", left / 60, left % 60);
  job.is_shown = true;
}

void progress_hide(void) {
  if (job.is_shown) fputs("\r\033[K", stderr);
  job.is_shown = false;
}

void progress_end(void) {
  progress_hide();
  job.things = NULL;
}
