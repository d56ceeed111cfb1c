#include "commands/timing.h"

#include <stdlib.h>

#include "commands/motion.h"
#include "common/clock.h"
#include "common/median.h"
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

static double cpu_trace_ms(const shadows *shadows) {
  gn_stats stats = GN_DESC(gn_stats);
  if (shadows->gn) gn_view_query(shadows->gn, shadows->view, (gn_light){0}, &stats);
  return stats.cpu_trace_ms;
}

// The two kinds of frame take turns, so that a busy machine slows both. Telling the library what
// moved is part of the frame with shadows.
static bool time_frame(stage *stage, const mover *mover, int frames_left, timing *out) {
  renderer *renderer = &stage->renderer;
  renderer->shadows.update_ms = 0;
  if (!mover_apply(mover, stage, frames_left)) return false;
  double update_ms = renderer->library_ms = renderer->shadows.update_ms, start = now_ms();
  if (!draw_whole_frame(renderer, stage->shot, NO_SHADOWS)) return false;
  double middle = now_ms();
  if (!draw_whole_frame(renderer, stage->shot, stage->shot.source)) return false;
  *out = (timing){update_ms + now_ms() - middle, middle - start, renderer->library_ms,
                  cpu_trace_ms(&renderer->shadows)};
  return true;
}

bool time_frames(stage *stage, motion motion, int frames, timing *out) {
  double *with = allocate(4 * (size_t)frames, sizeof *with), *without = with + frames;
  double *calls = without + frames, *traces = calls + frames;
  mover mover;
  bool drawn = mover_create(stage, motion, &mover);
  stage->renderer.times_library = true;
  for (int left = frames + WARM_UP_FRAMES - 1; drawn && left >= 0; left--) {
    timing one = {0};
    drawn = time_frame(stage, &mover, left, &one);
    with[left % frames] = one.frame_ms;
    without[left % frames] = one.base_ms;
    calls[left % frames] = one.render_ms;
    traces[left % frames] = one.cpu_trace_ms;
    progress_advance(1.0 / (frames + WARM_UP_FRAMES));
  }
  stage->renderer.times_library = false;
  *out = (timing){median(with, frames), median(without, frames), median(calls, frames),
                  median(traces, frames)};
  mover_destroy(&mover);
  free(with);
  return drawn && gl_check("drawing");
}
