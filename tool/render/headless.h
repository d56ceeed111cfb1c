// A GL context with no window, through EGL.
#pragma once

#include <EGL/egl.h>

#include "render/gl.h"

enum { BEST_DEVICE = -1 };

typedef struct headless {
  EGLDisplay display;
  EGLContext context;
  gl_context gl;
  int device;
} headless;

int headless_count_devices(void);

// Makes the context current, on a GPU if there is one. False, silently, if the device has none.
bool headless_try(int device, gn_gl_level level, headless *out);

// The same, where `device` may be BEST_DEVICE.
bool headless_try_any(int device, gn_gl_level level, headless *out);

// The same, with a complaint.
bool headless_open(int device, gn_gl_level level, headless *out);

void headless_close(headless *headless);
