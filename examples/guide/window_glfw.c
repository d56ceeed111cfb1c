#include "window.h"

window window_open(void) {
  if (!glfwInit()) return (window){0};
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  window window = {glfwCreateWindow(640, 480, "A box", NULL, NULL)};
  glfwMakeContextCurrent(window.handle);
  return window;
}

bool window_next_frame(window *window) {
  glfwSwapBuffers(window->handle);
  glfwPollEvents();
  glfwGetFramebufferSize(window->handle, &window->width, &window->height);
  window->seconds = (float)glfwGetTime();
  return !glfwWindowShouldClose(window->handle);
}
