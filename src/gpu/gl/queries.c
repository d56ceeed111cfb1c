#include "gpu/gl/device.h"

// With a query buffer bound, a result would go there and not to memory.
static GLuint unbind_query_buffer(const gl_functions *gl) {
  GLint bound = 0;
  if (gl->has_query_buffers) gl->GetIntegerv(GL_QUERY_BUFFER_BINDING, &bound);
  if (bound) gl->BindBuffer(GL_QUERY_BUFFER, 0);
  return (GLuint)bound;
}

static void rebind_query_buffer(const gl_functions *gl, GLuint bound) {
  if (bound) gl->BindBuffer(GL_QUERY_BUFFER, bound);
}

static bool has_arrived(const gl_functions *gl, GLuint query) {
  GLuint arrived = 0;
  gl->GetQueryObjectuiv(query, GL_QUERY_RESULT_AVAILABLE, &arrived);
  return arrived;
}

// Whether a frame, counted from 1, is newer than the last that was read and still has its queries.
static bool is_unread(unsigned frame, unsigned begun, unsigned read) {
  return frame != read && begun - frame < FRAMES_IN_FLIGHT;
}

// ---- Counters -----------------------------------------------------------------------------------

static GLenum counted_kind(const gl_functions *gl) {
  return gl->is_es ? GL_ANY_SAMPLES_PASSED : GL_SAMPLES_PASSED;
}

void gn_counter_begin(gpu *gpu, sample_counter *counter) {
  const gl_functions *gl = gl_of(gpu);
  if (!counter->queries[0]) gl->GenQueries(FRAMES_IN_FLIGHT, counter->queries);
  gl->BeginQuery(counted_kind(gl), counter->queries[++counter->begun % FRAMES_IN_FLIGHT]);
}

void gn_counter_end(gpu *gpu) { gl_of(gpu)->EndQuery(counted_kind(gl_of(gpu))); }

uint32_t gn_counter_read(gpu *gpu, sample_counter *counter, bool waits) {
  const gl_functions *gl = gl_of(gpu);
  if (counter->read == counter->begun) return counter->latest;
  GLuint bound = unbind_query_buffer(gl);
  for (unsigned frame = counter->begun; is_unread(frame, counter->begun, counter->read); frame--) {
    GLuint query = counter->queries[frame % FRAMES_IN_FLIGHT];
    if (!waits && !has_arrived(gl, query)) continue;
    gl->GetQueryObjectuiv(query, GL_QUERY_RESULT, &counter->latest);
    counter->read = frame;
    break;
  }
  rebind_query_buffer(gl, bound);
  return counter->latest;
}

void gn_counter_destroy(gpu *gpu, sample_counter *counter) {
  if (counter->queries[0]) gl_of(gpu)->DeleteQueries(FRAMES_IN_FLIGHT, counter->queries);
  *counter = (sample_counter){0};
}

// ---- Stopwatches --------------------------------------------------------------------------------

void gn_stopwatch_start(gpu *gpu, stopwatch *watch) {
  if (gpu->limits.level == GN_GL_ES3) return;
  watch->frames[++watch->begun % FRAMES_IN_FLIGHT].laps.count = 0;
  gpu->commands->stopwatch = watch;
}

// With no memory for a lap, the rest of the frame goes untimed.
void gn_stopwatch_lap(gpu *gpu, lap lap) {
  stopwatch *watch = gpu->commands->stopwatch;
  if (!watch) return;
  struct timed_frame *frame = &watch->frames[watch->begun % FRAMES_IN_FLIGHT];
  size_t number = frame->laps.count;
  const struct lap *laps = frame->laps.items;
  if (number && laps[number - 1].owner == lap.owner && laps[number - 1].part == lap.part) return;
  if (!RESERVE(gpu->host, frame->queries, number + 1) ||
      !RESERVE(gpu->host, watch->latest, number + 1) || !APPEND(gpu->host, frame->laps, lap)) {
    gpu->commands->stopwatch = NULL;
    return;
  }
  if (number == frame->queries.count)
    gl_of(gpu)->GenQueries(1, &frame->queries.items[frame->queries.count++]);
  gl_of(gpu)->QueryCounter(frame->queries.items[number], GL_TIMESTAMP);
}

static void read_times(const gl_functions *gl, const struct timed_frame *frame, lap_list *out) {
  GLuint64 previous = 0, now = 0;
  out->count = 0;
  for (size_t i = 0; i < frame->laps.count; i++, previous = now) {
    gl->GetQueryObjectui64v(frame->queries.items[i], GL_QUERY_RESULT, &now);
    if (!i || frame->laps.items[i - 1].part < 0) continue;
    out->items[out->count] = frame->laps.items[i - 1];
    out->items[out->count++].ms = now > previous ? 1e-6 * (double)(now - previous) : 0;
  }
}

const lap_list *gn_stopwatch_read(gpu *gpu, stopwatch *watch, bool waits) {
  const gl_functions *gl = gl_of(gpu);
  if (watch->read == watch->begun) return &watch->latest;
  GLuint bound = unbind_query_buffer(gl);
  for (unsigned number = watch->begun; is_unread(number, watch->begun, watch->read); number--) {
    const struct timed_frame *frame = &watch->frames[number % FRAMES_IN_FLIGHT];
    size_t count = frame->laps.count;
    if (count && !waits && !has_arrived(gl, frame->queries.items[count - 1])) continue;
    read_times(gl, frame, &watch->latest);
    watch->read = number;
    break;
  }
  rebind_query_buffer(gl, bound);
  return &watch->latest;
}

void gn_stopwatch_destroy(gpu *gpu, stopwatch *watch) {
  for (struct timed_frame *f = watch->frames; f < watch->frames + FRAMES_IN_FLIGHT; f++) {
    gl_of(gpu)->DeleteQueries((GLsizei)f->queries.count, f->queries.items);
    gn_free(gpu->host, f->queries.items);
    gn_free(gpu->host, f->laps.items);
  }
  gn_free(gpu->host, watch->latest.items);
}
