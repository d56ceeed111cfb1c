#include "check/race.h"

#include <stdlib.h>

#include "check/baseline.h"
#include "commands/settings.h"
#include "common/clock.h"
#include "common/median.h"

// A slow device stops after so many seconds, once it has the fewest frames.
enum { WARM_UP_FRAMES = 2, FEWEST_FRAMES = 3, MOST_FRAMES = 60, SECONDS = 1 };

// With no baseline, the library draws.
static bool time_frame(trial *t, baseline *baseline, GLuint timer, double *gpu_ms, double *cpu_ms) {
  if (!renderer_draw_surfaces(&t->on_gl, &t->shot, (sample){0})) return false;
  glFinish();
  double start = clock_seconds();
  if (timer) glBeginQuery(GL_TIME_ELAPSED, timer);
  bool drawn = baseline ? baseline_draw(baseline, &t->on_gl, &t->shot)
                        : renderer_draw_shadows(&t->on_gl, &t->shot, (sample){0});
  if (timer) glEndQuery(GL_TIME_ELAPSED);
  *cpu_ms = 1e3 * (clock_seconds() - start);
  glFinish();
  *gpu_ms = 1e3 * (clock_seconds() - start);
  GLuint64 nanoseconds = 0;
  if (timer) glGetQueryObjectui64v(timer, GL_QUERY_RESULT, &nanoseconds);
  if (nanoseconds) *gpu_ms = 1e-6 * (double)nanoseconds;
  return drawn;
}

static bool time_frames(trial *t, baseline *baseline, time_row *row) {
  double gpu_ms[MOST_FRAMES], cpu_ms[MOST_FRAMES], end = 0;
  GLuint timer = 0;
  if (!t->on_gl.gl.is_es) glGenQueries(1, &timer);
  bool drawn = true;
  int count = -WARM_UP_FRAMES;
  for (; drawn && count < MOST_FRAMES && (count < FEWEST_FRAMES || clock_seconds() < end);
       count++) {
    int place = count < 0 ? 0 : count;
    if (!count) end = clock_seconds() + SECONDS;
    trial_walk(t, count);
    drawn = time_frame(t, baseline, timer, &gpu_ms[place], &cpu_ms[place]);
  }
  glDeleteQueries(1, &timer);
  if (!drawn) return false;
  row->gpu_ms = median(gpu_ms, count);
  row->cpu_ms = median(cpu_ms, count);
  return true;
}

static bool time_baseline(trial *t, time_row *row) {
  baseline baseline;
  bool timed = baseline_create(&t->on_gl.gl, &t->shot, &baseline) && time_frames(t, &baseline, row);
  image mask = timed ? baseline_read_mask(&baseline, &t->shot) : (image){0};
  timed = timed && trial_count_blots(t, 0, &mask, &row->blots);
  free(mask.pixels);
  baseline_destroy(&baseline);
  return timed;
}

bool race_scene(const gl_context *gl, const trial_scene *scene, findings *findings) {
  trial t;
  time_row plain = {scene->name, "plain", .against_baseline = 1};
  bool raced = trial_open(gl, scene, findings->width, findings->height, &t);
  arrsetlen(t.shot.lights, 1);
  raced = raced && time_baseline(&t, &plain);
  if (raced) arrput(findings->times, plain);
  for (gn_technique technique = GN_TECHNIQUE_MAP; raced && technique <= GN_TECHNIQUE_VIRTUAL;
       technique++) {
    if (technique == GN_TECHNIQUE_PLANAR || !shadows_can_draw(gl, technique)) continue;
    time_row row = {scene->name, technique_name(technique)};
    trial_use(&t, technique);
    raced = time_frames(&t, NULL, &row) && trial_judge(&t, &row.blots);
    row.against_baseline = row.gpu_ms / plain.gpu_ms;
    if (raced) arrput(findings->times, row);
  }
  trial_close(&t);
  return raced && gl_check("timing");
}
