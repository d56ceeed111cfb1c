#include "gl/tally.h"

static GLenum query_kind(const device *device) {
  return device->gl.is_es ? GL_ANY_SAMPLES_PASSED : GL_SAMPLES_PASSED;
}

static void collect(const gl_functions *gl, tally *tally) {
  gl->GetQueryObjectuiv(tally->query, GL_QUERY_RESULT, &tally->latest);
  tally->is_pending = false;
}

void gn_tally_begin(const device *device, tally *tally) {
  const gl_functions *gl = &device->gl;
  GLuint has_arrived = 0;
  if (!tally->query) gl->GenQueries(1, &tally->query);
  if (tally->is_pending)
    gl->GetQueryObjectuiv(tally->query, GL_QUERY_RESULT_AVAILABLE, &has_arrived);
  if (has_arrived) collect(gl, tally);
  tally->is_counting = !tally->is_pending;
  if (tally->is_counting) gl->BeginQuery(query_kind(device), tally->query);
}

void gn_tally_end(const device *device, tally *tally, bool wait) {
  if (!tally->is_counting) return;
  device->gl.EndQuery(query_kind(device));
  tally->is_pending = true;
  if (wait) collect(&device->gl, tally);
}
