#include <emscripten.h>
#include <emscripten/html5.h>

#include "window.h"

const char GLSL_VERSION[] = "#version 300 es\nprecision highp float;\n";

gn_loader window_open(void) {
  EmscriptenWebGLContextAttributes attributes;
  emscripten_webgl_init_context_attributes(&attributes);
  attributes.majorVersion = 2;
  EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context("canvas", &attributes);
  if (context <= 0) return NULL;
  emscripten_webgl_make_context_current(context);
  return GN_LOADER(emscripten_webgl_get_proc_address);
}

void window_end_frame(void) { emscripten_sleep(1); }
