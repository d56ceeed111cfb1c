// All that `gnomon view` keeps. Only view/glfw knows GLFW.
#pragma once

#include "commands/stage.h"
#include "common/font.h"
#include "view/screen.h"

typedef enum panels { PANELS_ALL, PANELS_STATUS, PANELS_NONE, PANELS_COUNT } panels;

typedef struct frame_times {
  double frame_ms, shadow_ms;
} frame_times;

typedef struct viewer {
  gl_context gl;
  font *font;
  screen screen;
  stage *stage;
  char *dropped_path;  // To free: the stage's scene, if it was dropped on the window.

  int width, height;  // Pixels.
  float scale;        // Of text: 2 on a screen with twice the usual density.
  panels panels;
  bool is_split, is_playing, is_dragging;
  float split;  // The share of the width that is left of the reference.
  int light;    // The one that is dragged and softened.

  int frames_owed;  // The library settles over a few frames after a change.
  bool has_changed;
  frame_times times;  // Of the latest frame that had a change to draw.
  char notice[1024];  // Shown until the next key.
} viewer;

// Replaces the stage. If that fails, the old one stays.
bool viewer_load(viewer *viewer, const settings *settings);

void viewer_notify(viewer *viewer, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Moves any animation on by so many seconds, and draws into the window's framebuffer.
bool viewer_draw(viewer *viewer, double elapsed);

void viewer_destroy(viewer *viewer);
