#include "view/viewer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/clock.h"
#include "common/memory.h"
#include "view/panels.h"

enum { SETTLING_FRAMES = 5 };

// The reference casts this part of its rays for a soft light, to keep up with the mouse.
enum { MOVING_RAY_DIVISOR = 32, STILL_RAY_DIVISOR = 4 };

static void free_stage(stage *stage) {
  if (stage) stage_close(stage);
  free(stage);
}

void viewer_notify(viewer *viewer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(viewer->notice, sizeof viewer->notice, format, arguments);
  va_end(arguments);
}

bool viewer_load(viewer *viewer, const settings *settings) {
  struct settings sized = *settings;
  sized.width = viewer->width;
  sized.height = viewer->height;
  stage *fresh = allocate(1, sizeof *fresh);
  bool loaded = stage_open_in(&viewer->gl, &sized, fresh) && stage_meter(fresh);
  free_stage(loaded ? viewer->stage : fresh);
  if (!loaded) {
    viewer_notify(viewer, "%s", latest_message());
    return false;
  }
  viewer->stage = fresh;
  viewer->light = 0;
  viewer->is_playing = false;
  viewer->has_changed = true;
  return true;
}

static double finish_ms(void) {
  glFinish();
  return 1e3 * clock_seconds();
}

static bool draw_shot(viewer *viewer, const shot *shot, frame_times *times) {
  renderer *renderer = &viewer->stage->renderer;
  bool is_moving = viewer->is_dragging || viewer->is_playing;
  sample rays = {.count = is_moving ? MOVING_RAY_DIVISOR : STILL_RAY_DIVISOR};
  double start = finish_ms();
  if (!renderer_draw_surfaces(renderer, shot, rays)) return false;
  double before = finish_ms();
  if (!renderer_draw_shadows(renderer, shot, rays)) return false;
  double after = finish_ms();
  bool shaded = renderer_shade(renderer, shot, (sample){0});
  *times = (frame_times){finish_ms() - start, after - before};
  return shaded;
}

static bool draw_reference(viewer *viewer) {
  shot traced = viewer->stage->shot;
  traced.source = FROM_REFERENCE;
  traced.debug = 0;
  if (!draw_shot(viewer, &traced, &(frame_times){0})) return false;
  screen_keep(&viewer->screen, viewer->stage->renderer.targets.picture, traced.width,
              traced.height);
  return true;
}

static bool draw_scene(viewer *viewer) {
  frame_times times = {0};
  bool is_traced = viewer->stage->shot.source == FROM_REFERENCE;
  if (viewer->has_changed) viewer->frames_owed = is_traced ? 1 : SETTLING_FRAMES;
  if (!viewer->frames_owed) return true;
  viewer->frames_owed--;
  bool drawn = (!viewer->is_split || !viewer->has_changed || draw_reference(viewer)) &&
               draw_shot(viewer, &viewer->stage->shot, &times);
  if (viewer->has_changed) viewer->times = times;
  viewer->has_changed = false;
  return drawn;
}

// A technique can fail where the default does not, as when memory runs out.
static bool recover(viewer *viewer) {
  viewer_notify(viewer, "%s", latest_message());
  settings plain = viewer->stage->settings;
  plain.source = FROM_LIBRARY;
  plain.technique = GN_TECHNIQUE_AUTO;
  plain.filter = GN_FILTER_AUTO;
  plain.debug = 0;
  plain.style.uses_lookup = false;
  stage_restyle(viewer->stage, &plain);
  viewer->is_split = false;
  viewer->has_changed = true;
  return draw_scene(viewer);
}

bool viewer_draw(viewer *viewer, double elapsed) {
  stage *stage = viewer->stage;
  double length = model_clip_seconds(&stage->model, stage->clip), seconds = stage->seconds;
  if (viewer->is_playing && length > 0) seconds = fmod(seconds + elapsed, length);
  viewer->has_changed |= viewer->is_playing || stage->shot.width != viewer->width ||
                         stage->shot.height != viewer->height;
  stage->shot.width = viewer->width;
  stage->shot.height = viewer->height;
  if (viewer->has_changed && !stage_seek(stage, seconds)) return false;
  if (!draw_scene(viewer) && !recover(viewer)) return false;
  int seam = viewer->is_split ? (int)(viewer->split * (float)viewer->width) : viewer->width;
  screen_show(&viewer->screen, stage->renderer.targets.picture, viewer->width, viewer->height,
              seam);
  return panels_draw(viewer) && gl_check("drawing");
}

void viewer_destroy(viewer *viewer) {
  free_stage(viewer->stage);
  screen_destroy(&viewer->screen);
  font_close(viewer->font);
  free(viewer->dropped_path);
}
