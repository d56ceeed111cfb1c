// Stands in for view/glfw in a build without GLFW.
#include "view/window.h"

bool window_run(const settings *settings) {
  (void)settings;
  return complain(
      "this build has no viewer; install libglfw3-dev and build again, or use `gnomon render`");
}
