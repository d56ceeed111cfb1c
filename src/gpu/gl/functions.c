#include "gpu/gl/functions.h"

#include <stdio.h>
#include <string.h>

#include "base/diagnostics.h"

#define LOAD(name, upper)                              \
  gl->name = (PFNGL##upper##PROC)get_proc("gl" #name); \
  missing = gl->name ? missing : "gl" #name;

static bool has_extension(const gl_functions *gl, const char *name) {
  GLint count = 0;
  gl->GetIntegerv(GL_NUM_EXTENSIONS, &count);
  for (GLuint i = 0; i < (GLuint)count; i++)
    if (!strcmp((const char *)gl->GetStringi(GL_EXTENSIONS, i), name)) return true;
  return false;
}

// The string is "3.3 ..." or "OpenGL ES 3.0 ...", and can be read from contexts of any age.
static bool read_version(host *host, gn_loader get_proc, gl_functions *gl) {
  gl->GetString = (PFNGLGETSTRINGPROC)get_proc("glGetString");
  const char *text = gl->GetString ? (const char *)gl->GetString(GL_VERSION) : NULL;
  const char *dot = text ? strchr(text, '.') : NULL;
  if (!dot || dot == text) return FAIL(host, GN_ERROR_GL_TOO_OLD, "No GL context is current");
  gl->is_es = strstr(text, "OpenGL ES") == text;
  gl->version = 10 * (dot[-1] - '0') + (dot[1] - '0');
  return REQUIRE(gl->version >= (gl->is_es ? 30 : 33), host, GN_ERROR_GL_TOO_OLD,
                 "The current context is \"%s\"", text);
}

// Returns the name of a function that is missing, or NULL.
// NOLINTNEXTLINE(readability-function-cognitive-complexity,readability-function-size): a table.
static const char *load_required(gn_loader get_proc, gl_functions *gl) {
  const char *missing = NULL;
  GL_BASELINE_FUNCTIONS(LOAD)
  if (gl->is_es) {
    GL_ES_FUNCTIONS(LOAD)
  } else {
    GL_DESKTOP_FUNCTIONS(LOAD)
  }
  if (gl->version >= 32) {
    GL_INDEXED_FUNCTIONS(LOAD)
  }
  if (gl->version >= (gl->is_es ? 32 : 40)) {
    GL_INDEXED_BLEND_FUNCTIONS(LOAD)
  }
  if (!gl->is_es && gl->version >= 43) {
    GL_43_FUNCTIONS(LOAD)
    gl->Barrier = (PFNGLMEMORYBARRIERPROC)get_proc("glMemoryBarrier");
    if (!gl->Barrier) missing = "glMemoryBarrier";
  }
  return missing;
}

// Loaders return stubs for functions that the context lacks, so the extension string decides.
static void load_clip_control(gn_loader get_proc, gl_functions *gl) {
  if (has_extension(gl, "GL_EXT_clip_control"))
    gl->ClipControl = (PFNGLCLIPCONTROLPROC)get_proc("glClipControlEXT");
  if (gl->version >= 45 || has_extension(gl, "GL_ARB_clip_control"))
    gl->ClipControl = (PFNGLCLIPCONTROLPROC)get_proc("glClipControl");
}

static void load_robustness(gn_loader get_proc, gl_functions *gl) {
  const char *name = gl->is_es ? "glGetGraphicsResetStatusKHR" : "glGetGraphicsResetStatus";
  if (has_extension(gl, "GL_KHR_robustness"))
    gl->GetGraphicsResetStatus = (PFNGLGETGRAPHICSRESETSTATUSPROC)get_proc(name);
}

static gn_proc load_suffixed(gn_loader get_proc, const char *name, const char *suffix) {
  char whole[32];
  snprintf(whole, sizeof whole, "%s%s", name, suffix);
  return get_proc(whole);
}

static void load_debug_names(gn_loader get_proc, gl_functions *gl) {
  bool is_core = gl->version >= (gl->is_es ? 32 : 43);
  const char *suffix = gl->is_es && !is_core ? "KHR" : "";
  if (!is_core && !has_extension(gl, "GL_KHR_debug")) return;
  gl->ObjectLabel = (PFNGLOBJECTLABELPROC)load_suffixed(get_proc, "glObjectLabel", suffix);
  gl->PopDebugGroup = (PFNGLPOPDEBUGGROUPPROC)load_suffixed(get_proc, "glPopDebugGroup", suffix);
  if (gl->PopDebugGroup)
    gl->PushDebugGroup =
        (PFNGLPUSHDEBUGGROUPPROC)load_suffixed(get_proc, "glPushDebugGroup", suffix);
}

// Volumes that overlap too deeply for the stencil buffer are counted by blending half floats.
static bool draws_to_half_floats(const gl_functions *gl) {
  return !gl->is_es || gl->version >= 32 || has_extension(gl, "GL_EXT_color_buffer_float") ||
         has_extension(gl, "GL_EXT_color_buffer_half_float");
}

bool gn_gl_load(host *host, gn_loader get_proc, gl_functions *gl) {
  if (!read_version(host, get_proc, gl)) return false;
  const char *missing = load_required(get_proc, gl);
  if (missing) return FAIL(host, GN_ERROR_GL_TOO_OLD, "The loader has no %s", missing);
  load_clip_control(get_proc, gl);
  load_robustness(get_proc, gl);
  load_debug_names(get_proc, gl);
  if (gl->is_es || gl->version >= 43)
    gl->InvalidateFramebuffer = (PFNGLINVALIDATEFRAMEBUFFERPROC)get_proc("glInvalidateFramebuffer");
  if (has_extension(gl, "GL_ARB_multi_bind"))
    gl->BindTextures = (PFNGLBINDTEXTURESPROC)get_proc("glBindTextures");
  gl->has_depth_clamp = !gl->is_es || has_extension(gl, "GL_EXT_depth_clamp");
  gl->has_clip_distances = !gl->is_es || has_extension(gl, "GL_EXT_clip_cull_distance");
  gl->has_query_buffers = gl->version >= 44 || has_extension(gl, "GL_ARB_query_buffer_object");
  GLint profile = 0;
  if (!gl->is_es) gl->GetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
  gl->has_old_features = profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT;
  return REQUIRE(draws_to_half_floats(gl), host, GN_ERROR_GL_TOO_OLD,
                 "The context cannot draw to float or half-float textures");
}
