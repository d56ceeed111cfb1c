#include "gl/stopwatch.h"

static struct timed_frame *frame_numbered(stopwatch *watch, unsigned number) {
  return &watch->frames[number % FRAMES_TIMED_AT_ONCE];
}

static bool has_arrived(const gl_functions *gl, const struct timed_frame *frame) {
  GLuint arrived = 0;
  gl->GetQueryObjectuiv(frame->queries.items[frame->laps.count - 1], GL_QUERY_RESULT_AVAILABLE,
                        &arrived);
  return arrived;
}

static void read_times(const gl_functions *gl, struct timed_frame *frame) {
  GLuint64 previous = 0, now = 0;
  for (size_t i = 0; i < frame->laps.count; i++, previous = now) {
    gl->GetQueryObjectui64v(frame->queries.items[i], GL_QUERY_RESULT, &now);
    if (i) frame->laps.items[i - 1].ms = now > previous ? 1e-6 * (double)(now - previous) : 0;
  }
}

// Keeps a copy, so that each frame's list stays with its queries and a warm frame allocates
// nothing.
static void collect(const device *device, stopwatch *watch, bool wait) {
  for (; watch->finished != watch->started; watch->finished++) {
    struct timed_frame *frame = frame_numbered(watch, watch->finished);
    if (!wait && !has_arrived(&device->gl, frame)) return;
    read_times(&device->gl, frame);
    watch->latest.count = 0;
    FOR_EACH (const lap, lap, frame->laps) (void)APPEND(device->host, watch->latest, *lap);
  }
}

void gn_stopwatch_start(const device *device, stopwatch *watch) {
  if (!device_is_desktop(device)) return;
  collect(device, watch, false);
  watch->is_running = watch->started - watch->finished < FRAMES_TIMED_AT_ONCE;
  if (watch->is_running) frame_numbered(watch, watch->started)->laps.count = 0;
}

// With no memory for a lap, the frame goes untimed.
void gn_stopwatch_lap(const device *device, stopwatch *watch, uint64_t owner, int part) {
  if (!watch->is_running) return;
  struct timed_frame *frame = frame_numbered(watch, watch->started);
  size_t number = frame->laps.count;
  watch->is_running = RESERVE(device->host, frame->queries, number + 1) &&
                      APPEND(device->host, frame->laps, ((lap){owner, part}));
  if (!watch->is_running) return;
  if (number == frame->queries.count)
    device->gl.GenQueries(1, &frame->queries.items[frame->queries.count++]);
  device->gl.QueryCounter(frame->queries.items[number], GL_TIMESTAMP);
}

void gn_stopwatch_stop(const device *device, stopwatch *watch, bool wait) {
  gn_stopwatch_lap(device, watch, 0, 0);
  if (!watch->is_running) return;
  watch->is_running = false;
  watch->started++;
  if (wait) collect(device, watch, true);
}

void gn_stopwatch_destroy(const device *device, stopwatch *watch) {
  for (struct timed_frame *f = watch->frames; f < watch->frames + FRAMES_TIMED_AT_ONCE; f++) {
    device->gl.DeleteQueries((GLsizei)f->queries.count, f->queries.items);
    gn_free(device->host, f->queries.items);
    gn_free(device->host, f->laps.items);
  }
  gn_free(device->host, watch->latest.items);
}
