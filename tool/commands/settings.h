// All that the command line can say.
#pragma once

#include "common/messages.h"
#include "render/renderer.h"

typedef enum motion { MOTION_LIGHT, MOTION_CAMERA, MOTION_OBJECT, MOTION_NONE } motion;

// A zero in the camera was not given. Strings are to free.
typedef struct settings {
  char *scene, *output, *mask;
  int width, height;
  camera camera;
  bool has_eye, has_target;
  light *lights;  // A list.
  shadow_source source;
  gn_technique technique;
  gn_filter filter;
  gn_quality quality;
  double plane[4];
  gn_volume_method volume_method;
  gn_debug debug;  // Or 0.
  gn_gl_level gl_level;
  int device;
  host_style style;
  int frames;
  motion motion;
  bool json, wants_help;
} settings;

// Which commands take a flag.
typedef enum command_set { RENDER = 1, BENCH = 2, INFO = 4, DRAWING = RENDER | BENCH } command_set;

typedef struct command {
  const char *name, *arguments, *summary, *examples;
  command_set bit;
  bool (*run)(const settings *settings);
} command;

// `argv` starts at the command's name. For --help, it prints the help and sets `wants_help`.
bool settings_parse(const command *command, int argc, const char **argv, settings *out);

void settings_destroy(settings *settings);

// As --technique spells it.
const char *technique_name(gn_technique technique);

// The technique that a debug view is of.
gn_technique debugged_technique(gn_debug view);
