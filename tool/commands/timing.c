#include "commands/timing.h"

#include <stdlib.h>

#include "commands/motion.h"
#include "common/clock.h"
#include "common/memory.h"
#include "common/progress.h"

// Enough to compile the shaders, and for the library to have heard back from the GPU.
enum { WARM_UP_FRAMES = 4 };

static double now_ms(void) { return 1e3 * clock_seconds(); }

bool draw_whole_frame(renderer *renderer, shot shot, shadow_source source) {
  shot.source = source;
  bool drawn = renderer_draw_masks(renderer, &shot, (sample){0}) &&
               renderer_shade(renderer, &shot, (sample){0});
  glFinish();
  return drawn;
}

static int ascending(const void *a, const void *b) {
  double x = *(const double *)a, y = *(const double *)b;
  return (x > y) - (x < y);
}

static double median(double *values, int count) {
  qsort(values, (size_t)count, sizeof *values, ascending);
  return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

// The two kinds of frame take turns, so that a busy machine slows both. Telling the library what
// moved is part of the frame with shadows.
bool time_frames(stage *stage, motion motion, int frames, timing *out) {
  double *with = allocate(2 * (size_t)frames, sizeof *with), *without = with + frames;
  mover mover;
  bool drawn = mover_create(stage, motion, &mover);
  for (int left = frames + WARM_UP_FRAMES - 1; drawn && left >= 0; left--) {
    double start = now_ms();
    drawn = draw_whole_frame(&stage->renderer, stage->shot, NO_SHADOWS);
    double middle = now_ms();
    drawn = drawn && mover_apply(&mover, stage, left) &&
            draw_whole_frame(&stage->renderer, stage->shot, stage->shot.source);
    without[left % frames] = middle - start;
    with[left % frames] = now_ms() - middle;
    progress_advance(1.0 / (frames + WARM_UP_FRAMES));
  }
  *out = (timing){median(with, frames), median(without, frames)};
  mover_destroy(&mover);
  free(with);
  return drawn && gl_check("drawing");
}
