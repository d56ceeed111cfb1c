#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "window.h"

enum { MAX_DEVICES = 16 };

const char GLSL_VERSION[] = "#version 330 core\n";

gn_loader window_open(void) {
  PFNEGLQUERYDEVICESEXTPROC list =
      (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
  const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
  EGLDeviceEXT devices[MAX_DEVICES];
  EGLint count = 0;
  if (list) list(MAX_DEVICES, devices, &count);
  for (int i = 0; i < count; i++) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) continue;
    EGLContext context = eglCreateContext(display, NULL, NULL, version);
    if (context && eglMakeCurrent(display, NULL, NULL, context))
      return GN_LOADER(eglGetProcAddress);
  }
  return NULL;
}

void window_end_frame(void) {}
