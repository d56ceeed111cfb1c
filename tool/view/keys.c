#include "view/keys.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "commands/choices.h"
#include "common/memory.h"
#include "view/navigation.h"
#include "view/recipe.h"
#include "view/saving.h"

static const double STEP_SECONDS = 1.0 / 30;
static const double CLOCK_STEP_SECONDS = 15 * 60, CALENDAR_STEP_SECONDS = 7 * SECONDS_PER_DAY;

static int wrapped(int number, ptrdiff_t count) {
  return count ? (int)((number + count) % count) : 0;
}

// What no longer goes with the new technique is put back to its default.
static void restyle(viewer *viewer, settings style) {
  if (style.debug &&
      (style.source != FROM_LIBRARY || debugged_technique(style.debug) != style.technique))
    style.debug = 0;
  if (!has_maps(&style)) style.style.uses_lookup = false;
  stage_restyle(viewer->stage, &style);
}

// It passes over what this GL cannot draw.
static void step_choice(viewer *viewer, choice choice, int step) {
  settings style = viewer->stage->settings;
  do {
    style = with_choice(style, choice,
                        wrapped(chosen_number(&style, choice) + step, choice_count(choice)));
  } while (!stage_can_draw(viewer->stage, &style));
  if (choice == CHOICE_PATH && !has_maps(&style))
    style = with_choice(style, CHOICE_TECHNIQUE, GN_TECHNIQUE_MAP);
  restyle(viewer, style);
}

static void step_technique(viewer *viewer, int step) {
  step_choice(viewer, CHOICE_TECHNIQUE, step);
}
static void step_filter(viewer *viewer, int step) { step_choice(viewer, CHOICE_FILTER, step); }
static void step_path(viewer *viewer, int step) { step_choice(viewer, CHOICE_PATH, step); }

// The same key again, or 0, turns it off.
static void show_debug(viewer *viewer, int number) {
  settings style = viewer->stage->settings;
  if (number < 0 || number == chosen_number(&style, CHOICE_DEBUG)) {
    style.debug = 0;
  } else {
    style = with_choice(style, CHOICE_DEBUG, number);
    style = with_choice(style, CHOICE_TECHNIQUE, (int)debugged_technique(style.debug));
  }
  if (stage_can_draw(viewer->stage, &style))
    restyle(viewer, style);
  else
    viewer_notify(viewer, "That view is of a technique that needs OpenGL 4.3.");
}

static void soften(viewer *viewer, int step) {
  navigate_soften(viewer->stage, viewer->light, step > 0);
}

static void step_light(viewer *viewer, int step) {
  viewer->light = wrapped(viewer->light + step, arrlen(viewer->stage->lights));
}

// Through the file's cameras, and then the view that would be chosen without them.
static void step_camera(viewer *viewer, int step) {
  stage *stage = viewer->stage;
  stage_use_camera(
      stage, wrapped(stage->followed_camera + 1 + step, arrlen(stage->model.cameras) + 1) - 1);
  if (stage->followed_camera != NO_CAMERA)
    viewer_notify(viewer, "Camera %d  %s", stage->followed_camera, stage->camera.name.text);
}

static bool has_clips(viewer *viewer) {
  if (!viewer->stage->model.animation.clips) viewer_notify(viewer, "This scene has no animation.");
  return viewer->stage->model.animation.clips;
}

static void step_clip(viewer *viewer, int step) {
  stage *stage = viewer->stage;
  if (!has_clips(viewer)) return;
  int from = stage->clip < 0 ? -(step > 0) : stage->clip;
  stage_play(stage, wrapped(from + step, arrlen(stage->model.animation.clips)));
}

static void step_time(viewer *viewer, int step) {
  stage *stage = viewer->stage;
  if (stage->clip == REST_POSE) step_clip(viewer, 1);
  double length = model_clip_seconds(&stage->model, stage->clip);
  if (length > 0) stage->seconds = fmod(stage->seconds + step * STEP_SECONDS + length, length);
  viewer->is_playing = false;
}

static void toggle_play(viewer *viewer, int step) {
  if (viewer->stage->clip == REST_POSE) step_clip(viewer, step);
  viewer->is_playing = !viewer->is_playing && viewer->stage->clip != REST_POSE;
}

static void step_date(viewer *viewer, double seconds) {
  stage *stage = viewer->stage;
  if (stage->settings.has_place)
    stage_set_time(stage, stage->settings.moment.time + seconds);
  else
    viewer_notify(viewer, "Start with --place and --date, for the real sun.");
}

static void step_clock(viewer *viewer, int step) { step_date(viewer, step * CLOCK_STEP_SECONDS); }
static void step_calendar(viewer *viewer, int step) {
  step_date(viewer, step * CALENDAR_STEP_SECONDS);
}

static void toggle_split(viewer *viewer, int step) {
  (void)step;
  viewer->is_split = !viewer->is_split;
}

static void toggle_ground(viewer *viewer, int step) {
  (void)step;
  stage_set_ground(viewer->stage, !viewer->stage->settings.has_ground);
}

// Leaves out what was said of one scene in one position.
static settings without_placing(settings s) {
  s.camera = (camera){.fov = s.camera.fov};
  s.has_eye = s.has_target = s.has_time = s.has_ground_height = false;
  s.lights = NULL;
  s.camera_name = s.animation = NULL;
  s.seconds = 0;
  memset(s.plane, 0, sizeof s.plane);
  return s;
}

static void toggle_z_up(viewer *viewer, int step) {
  (void)step;
  settings turned = without_placing(viewer->stage->settings);
  turned.is_z_up = !turned.is_z_up;
  viewer_load(viewer, &turned);
}

void keys_drop(viewer *viewer, const char *path) {
  settings dropped = without_placing(viewer->stage->settings);
  dropped.scene = text_of("%s", path);
  *viewer->notice = 0;
  bool loaded = viewer_load(viewer, &dropped);
  free(loaded ? viewer->dropped_path : dropped.scene);
  if (loaded) viewer->dropped_path = dropped.scene;
}

static void save(viewer *viewer, int step) {
  (void)step;
  char *path = save_picture(viewer->stage);
  viewer_notify(viewer, path ? "Saved %s" : "%s", path ? path : latest_message());
  free(path);
}

static void print_recipe(viewer *viewer, int step) {
  (void)step;
  recipe_print(viewer->stage, stdout);
  viewer_notify(viewer, "The command is on the terminal.");
}

static void step_panels(viewer *viewer, int step) {
  viewer->panels = (panels)wrapped((int)viewer->panels + step, PANELS_COUNT);
}

const control CONTROLS[] = {
    {"drag", "orbit; with Ctrl, look round"},
    {"Shift drag", "pan, as does the middle button"},
    {"right drag", "move the light"},
    {"wheel", "zoom"},
    {"W A S D Q E", "fly; with Shift, faster"},
    {"T", "technique; with Shift, back", "tT", step_technique},
    {"F", "filter", "fF", step_filter},
    {"P", "mask or lookup", "pP", step_path},
    {"+ -", "softer, harder", "+-", soften},
    {"L", "next light", "lL", step_light},
    {"[ ]", "real sun: 15 minutes back, on", "][", step_clock},
    {"{ }", "real sun: a week back, on", "}{", step_calendar},
    {"R", "split against the reference", "rR", toggle_split},
    {"C", "next camera, or frame it all", "cC", step_camera},
    {"G", "ground", "gG", toggle_ground},
    {"U", "turn a Z-up file upright", "uU", toggle_z_up},
    {"Space", "play, pause", " ", toggle_play},
    {", .", "step back, on", ".,", step_time},
    {"N", "next animation", "nN", step_clip},
    {"X", "save a picture", "xX", save},
    {"Enter", "print the render command", "\n", print_recipe},
    {"H", "hide this; Esc quits", "hH", step_panels},
    {NULL},
};

void keys_press(viewer *viewer, unsigned letter) {
  if (letter == '=') letter = '+';  // The same key, without Shift.
  if (!letter || letter > 127) return;
  bool is_debug = isdigit((int)letter) && (int)letter - '0' <= choice_count(CHOICE_DEBUG);
  const control *c = CONTROLS;
  while (c->name && !(c->letters && strchr(c->letters, (int)letter))) c++;
  if (!c->name && !is_debug) return;
  *viewer->notice = 0;
  if (is_debug)
    show_debug(viewer, (int)letter - '1');
  else
    c->act(viewer, *c->letters == (char)letter ? 1 : -1);
  viewer->has_changed = true;
}
