#include "view/window.h"

#include <stdlib.h>

#include "common/clock.h"
#include "common/memory.h"
#include "common/paths.h"
#include "view/glfw/input.h"

static GLFWwindow *try_window(const settings *s, bool es, int version) {
  glfwDefaultWindowHints();
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_CLIENT_API, es ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, version / 10);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, version % 10);
  if (!es) glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  return glfwCreateWindow(s->width, s->height, "gnomon", NULL, NULL);
}

static const char *glfw_says(void) {
  const char *description = NULL;
  glfwGetError(&description);
  return description ? description : "no reason given";
}

static GLFWwindow *open_window(const settings *s) {
  GLFWwindow *window = NULL;
  for (const gl_version *v = gl_versions_for(s->gl_level); !window && v->number; v++)
    window = try_window(s, v->is_es, v->number);
  if (!window)
    complain("cannot open a window (%s); `gnomon render` draws without one", glfw_says());
  return window;
}

// False while it has no area, as when it is minimised.
static bool measure(GLFWwindow *window, viewer *viewer) {
  int width = 0, height = 0;
  glfwGetFramebufferSize(window, &width, &height);
  glfwGetWindowContentScale(window, &viewer->scale, NULL);
  viewer->width = width > 0 ? width : 1;
  viewer->height = height > 0 ? height : 1;
  return width > 0 && height > 0;
}

static void name_window(GLFWwindow *window, const viewer *viewer) {
  char *title = text_of("%s - gnomon", label_of(path_name(viewer->stage->settings.scene)).text);
  glfwSetWindowTitle(window, title);
  free(title);
}

// It sleeps when there is nothing new to draw.
static bool keep_drawing(GLFWwindow *window, viewer *viewer) {
  const char *named = NULL;
  for (double last = clock_seconds(); !glfwWindowShouldClose(window);) {
    double now = clock_seconds(), elapsed = now - last;
    last = now;
    if (named != viewer->stage->settings.scene) name_window(window, viewer);
    named = viewer->stage->settings.scene;
    bool is_flying = input_fly(window, viewer, elapsed), is_seen = measure(window, viewer);
    if (is_seen && !viewer_draw(viewer, elapsed)) return false;
    if (is_seen) glfwSwapBuffers(window);
    if (is_seen && (is_flying || viewer->is_playing || viewer->frames_owed)) {
      glfwPollEvents();
    } else {
      glfwWaitEvents();
      last = clock_seconds();
    }
  }
  return true;
}

static bool view(GLFWwindow *window, const settings *s) {
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);
  viewer viewer = {gl_describe(GN_LOADER(glfwGetProcAddress), s->gl_level), font_open(),
                   .split = 0.5F};
  input input = {&viewer};
  measure(window, &viewer);
  bool ran = viewer.font && viewer_load(&viewer, s);
  if (ran) {
    input_listen(window, &input);
    glfwShowWindow(window);
    ran = keep_drawing(window, &viewer);
  }
  viewer_destroy(&viewer);
  return ran;
}

bool window_run(const settings *settings) {
  if (!glfwInit())
    return complain("there is no display to open a window on (%s); `gnomon render` needs none",
                    glfw_says());
  GLFWwindow *window = open_window(settings);
  bool ran = window && view(window, settings);
  glfwTerminate();
  return ran;
}
