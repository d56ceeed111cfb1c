#include "render/headless.h"

#include <EGL/eglext.h>
#include <string.h>

#include "common/memory.h"
#include "common/messages.h"

enum { MAX_DEVICES = 64 };

static int list_devices(EGLDeviceEXT devices[MAX_DEVICES]) {
  PFNEGLQUERYDEVICESEXTPROC query =
      (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
  EGLint count = 0;
  return query && query(MAX_DEVICES, devices, &count) ? count : 0;
}

int headless_count_devices(void) {
  EGLDeviceEXT devices[MAX_DEVICES];
  return list_devices(devices);
}

static bool is_software(int device) {
  EGLDeviceEXT devices[MAX_DEVICES] = {0};
  list_devices(devices);
  PFNEGLQUERYDEVICESTRINGEXTPROC query =
      (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
  const char *extensions = query(devices[device], EGL_EXTENSIONS);
  return extensions && strstr(extensions, "EGL_MESA_device_software");
}

static EGLContext create_context(EGLDisplay display, bool es, EGLint version) {
  const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                               version / 10,
                               EGL_CONTEXT_MINOR_VERSION,
                               version % 10,
                               es ? EGL_NONE : EGL_CONTEXT_OPENGL_PROFILE_MASK,
                               EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                               EGL_NONE};
  if (!eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API)) return EGL_NO_CONTEXT;
  return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
}

static EGLContext create_at_level(EGLDisplay display, gn_gl_level level) {
  EGLContext context = EGL_NO_CONTEXT;
  for (const gl_version *v = gl_versions_for(level); !context && v->number; v++)
    context = create_context(display, v->is_es, v->number);
  return context;
}

bool headless_try(int device, gn_gl_level level, headless *out) {
  EGLDeviceEXT devices[MAX_DEVICES];
  *out = (headless){0};
  if (device >= list_devices(devices)) return false;
  out->display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[device], NULL);
  if (eglInitialize(out->display, NULL, NULL)) out->context = create_at_level(out->display, level);
  if (!out->context ||
      !eglMakeCurrent(out->display, EGL_NO_SURFACE, EGL_NO_SURFACE, out->context)) {
    headless_close(out);
    return false;
  }
  out->gl = gl_describe(GN_LOADER(eglGetProcAddress), level);
  out->device = device;
  return true;
}

bool headless_try_any(int device, gn_gl_level level, headless *out) {
  int count = headless_count_devices();
  for (int software = 0; software < 2; software++)
    for (int i = 0; i < count; i++)
      if ((device == BEST_DEVICE || device == i) && is_software(i) == software &&
          headless_try(i, level, out))
        return true;
  return false;
}

bool headless_open(int device, gn_gl_level level, headless *out) {
  int count = headless_count_devices();
  if (headless_try_any(device, level, out)) return true;
  if (memory_is_short())
    return complain("out of memory: no EGL driver starts within %s; raise that", memory_limit());
  if (!count)
    return complain(
        "there is no EGL driver; install your GPU's, or libegl-mesa0 and libgl1-mesa-dri");
  if (device >= count)
    return complain("there is no --device %d; `gnomon info` lists the %d that exist", device,
                    count);
  return complain("the EGL driver offers no %s; update it, or install libgl1-mesa-dri",
                  level == GN_GL_ES3 ? "OpenGL ES 3.0" : "OpenGL 3.3");
}

// The display stays initialised, since ending it would unload the driver only to load it again.
void headless_close(headless *headless) {
  if (!headless->display) return;
  eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  if (headless->context) eglDestroyContext(headless->display, headless->context);
  *headless = (struct headless){0};
}
