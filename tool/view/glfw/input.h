// Turns a window's events into changes to a viewer.
#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "view/viewer.h"

typedef enum drag { DRAG_NONE, DRAG_ORBIT, DRAG_LOOK, DRAG_PAN, DRAG_LIGHT, DRAG_SEAM } drag;

typedef struct input {
  viewer *viewer;
  drag drag;
  double x, y;  // The cursor, in the window's own units.
} input;

// The input must last as long as the window.
void input_listen(GLFWwindow *window, input *input);

// Flies by the keys that are held. True if any is.
bool input_fly(GLFWwindow *window, viewer *viewer, double elapsed);
