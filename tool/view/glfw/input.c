#include "view/glfw/input.h"

#include "view/keys.h"
#include "view/navigation.h"

static const double SEAM_GRIP = 0.015;  // Of the window's width, on either side.
static const float FAST_FLIGHT = 4;

// A slow frame must not throw the camera far, nor a quick one swallow a tap.
static const double MIN_FLIGHT_SECONDS = 1.0 / 240, MAX_FLIGHT_SECONDS = 0.25;

static viewer *viewer_of(GLFWwindow *window) {
  return ((input *)glfwGetWindowUserPointer(window))->viewer;
}

// Keys are handled in a row while a frame is drawn, so each must find the scene as the last left
// it.
static void press(GLFWwindow *window, unsigned letter) {
  viewer *viewer = viewer_of(window);
  stage_seek(viewer->stage, viewer->stage->seconds);
  keys_press(viewer, letter);
}

static void on_key(GLFWwindow *window, int key, int code, int action, int modifiers) {
  (void)code, (void)modifiers;
  if (action != GLFW_PRESS) return;
  if (key == GLFW_KEY_ESCAPE) glfwSetWindowShouldClose(window, true);
  if (key == GLFW_KEY_ENTER || key == GLFW_KEY_KP_ENTER) press(window, '\n');
}

static drag choose_drag(const input *in, int button, int modifiers, int width) {
  if (button == GLFW_MOUSE_BUTTON_RIGHT) return DRAG_LIGHT;
  if (button != GLFW_MOUSE_BUTTON_LEFT || modifiers & GLFW_MOD_SHIFT) return DRAG_PAN;
  if (modifiers & GLFW_MOD_CONTROL) return DRAG_LOOK;
  return in->viewer->is_split && fabs(in->x / width - in->viewer->split) < SEAM_GRIP ? DRAG_SEAM
                                                                                     : DRAG_ORBIT;
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
  input *in = glfwGetWindowUserPointer(window);
  int width = 0;
  glfwGetWindowSize(window, &width, NULL);
  in->viewer->has_changed |= in->viewer->is_dragging;
  in->drag = action == GLFW_PRESS ? choose_drag(in, button, modifiers, width) : DRAG_NONE;
  in->viewer->is_dragging = in->drag != DRAG_NONE && in->drag != DRAG_SEAM;
}

static void on_cursor(GLFWwindow *window, double x, double y) {
  input *in = glfwGetWindowUserPointer(window);
  viewer *viewer = in->viewer;
  int width = 0, height = 0;
  glfwGetWindowSize(window, &width, &height);
  vec2s drag = {{(float)((x - in->x) / fmax(height, 1)), (float)((y - in->y) / fmax(height, 1))}};
  in->x = x;
  in->y = y;
  switch (in->drag) {
    case DRAG_NONE: return;
    case DRAG_SEAM: viewer->split = glm_clamp((float)(x / fmax(width, 1)), 0, 1); return;
    case DRAG_ORBIT: navigate_orbit(viewer->stage, drag); break;
    case DRAG_LOOK: navigate_look(viewer->stage, drag); break;
    case DRAG_PAN: navigate_pan(viewer->stage, drag); break;
    case DRAG_LIGHT: navigate_light(viewer->stage, viewer->light, drag); break;
  }
  viewer->has_changed = true;
}

static void on_scroll(GLFWwindow *window, double across, double notches) {
  (void)across;
  navigate_zoom(viewer_of(window)->stage, notches);
  viewer_of(window)->has_changed = true;
}

static void on_drop(GLFWwindow *window, int count, const char **paths) {
  if (count > 0) keys_drop(viewer_of(window), paths[0]);
}

void input_listen(GLFWwindow *window, input *input) {
  glfwSetWindowUserPointer(window, input);
  glfwGetCursorPos(window, &input->x, &input->y);
  glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);
  glfwSetKeyCallback(window, on_key);
  glfwSetCharCallback(window, press);
  glfwSetMouseButtonCallback(window, on_button);
  glfwSetCursorPosCallback(window, on_cursor);
  glfwSetScrollCallback(window, on_scroll);
  glfwSetDropCallback(window, on_drop);
}

static int axis(GLFWwindow *window, int forwards, int backwards) {
  return (glfwGetKey(window, forwards) == GLFW_PRESS) -
         (glfwGetKey(window, backwards) == GLFW_PRESS);
}

bool input_fly(GLFWwindow *window, viewer *viewer, double elapsed) {
  vec3s way = VEC3(axis(window, GLFW_KEY_D, GLFW_KEY_A), axis(window, GLFW_KEY_E, GLFW_KEY_Q),
                   axis(window, GLFW_KEY_W, GLFW_KEY_S));
  bool is_fast = glfwGetKey(window, GLFW_KEY_LEFT_SHIFT) | glfwGetKey(window, GLFW_KEY_RIGHT_SHIFT);
  if (glms_vec3_norm2(way) == 0) return false;
  float seconds = (float)fmin(fmax(elapsed, MIN_FLIGHT_SECONDS), MAX_FLIGHT_SECONDS);
  navigate_fly(viewer->stage, glms_vec3_scale(way, seconds * (is_fast ? FAST_FLIGHT : 1)));
  viewer->has_changed = true;
  return true;
}
