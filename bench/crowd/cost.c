#include "crowd/cost.h"

#include "common/clock.h"
#include "crowd/gl_tap.h"

static crowd_cost read_meters(void) {
  double now_ms = 1e3 * clock_seconds();
  gl_tally tally = gl_tap_read();
  return (crowd_cost){now_ms, thread_cpu_ms() - tally.cpu_ms, tally.calls, tally.uploaded_bytes};
}

crowd_cost cost_begin(void) {
  glFinish();
  return read_meters();
}

crowd_cost cost_end(crowd_cost start) {
  crowd_cost end = read_meters();
  glFinish();
  return (crowd_cost){read_meters().total_ms - start.total_ms, end.own_ms - start.own_ms,
                      end.gl_calls - start.gl_calls, end.uploaded_bytes - start.uploaded_bytes};
}

cJSON *cost_describe(crowd_cost cost) {
  cJSON *figures = cJSON_CreateObject();
  cJSON_AddNumberToObject(figures, "total_ms", cost.total_ms);
  cJSON_AddNumberToObject(figures, "own_ms", cost.own_ms);
  cJSON_AddNumberToObject(figures, "gl_calls", (double)cost.gl_calls);
  cJSON_AddNumberToObject(figures, "uploaded_bytes", (double)cost.uploaded_bytes);
  return figures;
}
