#include <windows.h>

#include "window.h"

const char GLSL_VERSION[] = "#version 330 core\n";

// WGL's loader leaves out the functions of OpenGL 1.1.
static gn_proc get_proc(const char *name) {
  PROC function = GetProcAddress(GetModuleHandleA("opengl32.dll"), name);
  return (gn_proc)(function ? function : wglGetProcAddress(name));
}

gn_loader window_open(void) {
  HDC window = GetDC(CreateWindowA("STATIC", "host", 0, 0, 0, 64, 64, NULL, NULL, NULL, NULL));
  PIXELFORMATDESCRIPTOR format = {sizeof format, 1, PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL};
  if (!SetPixelFormat(window, ChoosePixelFormat(window, &format), &format)) return NULL;
  HGLRC context = wglCreateContext(window);
  return context && wglMakeCurrent(window, context) ? get_proc : NULL;
}

void window_end_frame(void) {}
