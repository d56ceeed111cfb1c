// All that the command line can say.
#pragma once

#include "commands/dates.h"
#include "commands/place_value.h"
#include "common/messages.h"
#include "render/renderer.h"

typedef enum motion {
  MOTION_LIGHT,
  MOTION_CAMERA,
  MOTION_OBJECT,
  MOTION_NONE,
  MOTION_ANIMATION
} motion;

// What `render` can write for each frame.
typedef enum render_file {
  FILE_PICTURE,
  FILE_MASK,
  FILE_DEPTH,
  FILE_NORMALS,
  FILE_IDS,
  FILE_CAMERA,
  RENDER_FILE_COUNT
} render_file;

// A zero in the camera was not given. Strings are to free, and NULL if they were not given.
typedef struct settings {
  char *scene, *output, *mask, *depth_map, *normal_map, *id_map, *camera_json;
  int width, height;
  bool is_z_up, has_ground, has_ground_height, is_transparent;
  double ground_height;

  camera camera;
  bool has_eye, has_target;
  char *camera_name;
  light *lights;  // A list.

  bool has_place, has_date, has_north;
  site site;
  moment moment;
  day_range days;       // For sun-hours, and so are the next three.
  double step_minutes;  // 0 if it was not given.
  char *points, *csv;

  char *animation;
  bool has_time, skips_existing;
  double seconds, fps;
  frame_range range;
  double turntable_seconds, sun_orbit_seconds;  // For one turn; 0 if it stands still.

  shadow_source source;
  gn_technique technique;
  gn_filter filter;
  gn_quality quality;
  double plane[4];
  gn_volume_method volume_method;
  gn_debug debug;  // Or 0.
  gn_gl_level gl_level;
  gn_backend backend;
  int device;
  host_style style;

  int frames;  // To time.
  motion motion;
  bool json, lists_passes, wants_help;
} settings;

// Which commands take a flag.
typedef enum command_set {
  RENDER = 1,
  BENCH = 2,
  COMPARE = 4,
  VIEW = 8,
  INFO = 16,
  CHECK = 32,
  SUN_HOURS = 64,
  TIMING = BENCH | COMPARE,
  HEADLESS = RENDER | TIMING,
  ONE_TECHNIQUE = RENDER | BENCH | VIEW,
  DRAWING = HEADLESS | VIEW,
  STAGING = DRAWING | SUN_HOURS,
} command_set;

typedef struct command {
  const char *name, *arguments, *summary, *examples;
  command_set bit;
  bool (*run)(const settings *settings);
} command;

// `argv` starts at the command's name. For --help, it prints the help and sets `wants_help`.
bool settings_parse(const command *command, int argc, const char **argv, settings *out);

void settings_destroy(settings *settings);

// The name that was given for it, or NULL.
const char *given_path(const settings *s, render_file file);

// For a flag by its name, without dashes: its form as --help shows it, and a value for it.
const char *flag_form(const char *name);
bool flag_read(settings *settings, const char *name, const char *text);

// As their flags spell them.
const char *backend_name(gn_backend backend);
const char *technique_name(gn_technique technique);
