// A window with OpenGL 3.3, from GLFW or from SDL2.
#pragma once

#include <stdbool.h>

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#ifdef WITH_SDL
#include <SDL.h>
#else
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#endif

typedef struct window {
  void *handle;
  int width, height;  // In pixels.
  float seconds;
} window;

// The handle is NULL on failure.
window window_open(void);

// Shows what was drawn, and brings the fields up to date. False once the window is closed.
bool window_next_frame(window *window);
