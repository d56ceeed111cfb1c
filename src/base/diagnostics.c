#include "base/diagnostics.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/memory.h"

#define ENTRY(code, advice) \
  { code, #code, advice }

static const diagnostic DIAGNOSTICS[] = {
    ENTRY(GN_OK, "Nothing needs to change."),
    ENTRY(GN_ERROR_NULL_ARGUMENT, "Set every argument and field that gnomon.h calls required."),
    ENTRY(GN_ERROR_STRUCT_SIZE,
          "Fill the struct with GN_DESC, and link a gnomon as new as its header."),
    ENTRY(GN_ERROR_STALE_HANDLE, "Pass a handle that this context made and has not destroyed."),
    ENTRY(GN_ERROR_BAD_VALUE, "Give a value in the range that gnomon.h states."),
    ENTRY(GN_ERROR_NOT_FINITE, "Find where the NaN or infinity comes from, or check the stride."),
    ENTRY(GN_ERROR_BAD_INDEX, "Check index_type, index_count and vertex_count."),
    ENTRY(GN_ERROR_EMPTY_MESH, "Leave out meshes that have no triangle."),
    ENTRY(GN_ERROR_BAD_MATRIX, "Pass 16 numbers in column-major order, as OpenGL takes them."),
    ENTRY(GN_ERROR_BAD_TEXTURE,
          "Pass the name of a GL_TEXTURE_2D that has storage, in the format that gnomon.h states."),
    ENTRY(GN_ERROR_TOO_LARGE, "Ask for less; gn_context_query gives this machine's limits."),
    ENTRY(GN_ERROR_MESH_IN_USE, "Destroy the mesh's casters first."),
    ENTRY(GN_ERROR_NO_MASK, "Call gn_render on this view with the light enabled first."),
    ENTRY(GN_ERROR_OUT_OF_MEMORY, "Free some memory, or use fewer or smaller meshes."),
    ENTRY(GN_ERROR_GL_TOO_OLD,
          "Make current a context of OpenGL 3.3, or of OpenGL ES 3.0 with EXT_color_buffer_float."),
    ENTRY(GN_ERROR_GL_FAILED,
          "Lower the frame's size or the texel budgets; if that fails, report it with the driver's "
          "name."),
    ENTRY(GN_ERROR_NO_STENCIL,
          "Bind a framebuffer that has the scene's depth and a stencil buffer."),
    ENTRY(GN_ERROR_NO_LOOKUP,
          "Give the view an output that has the lookup, and call gn_render first."),
    ENTRY(GN_ERROR_BAD_PROGRAM,
          "Pass a linked program that has GN_GLSL_LOOKUP and calls gn_shadow."),
    ENTRY(GN_ERROR_NEEDS_GL_43,
          "Use GN_TECHNIQUE_MAP, or a context of OpenGL 4.3 with no lower cap."),
    ENTRY(GN_ERROR_CONTEXT_LOST, "Call gn_destroy, and make everything again in a new GL context."),
    ENTRY(GN_ERROR_IN_CALLBACK,
          "Call gnomon before or after gn_render, and not from a draw callback."),
    ENTRY(GN_ERROR_NEEDS_GL,
          "Give the context a GL loader and the frame textures, or keep to what the CPU traces: "
          "masks of `auto` and `exact` lights, with no blur and no draw callback."),
    ENTRY(GN_WARNING_TECHNIQUE_REPLACED,
          "Another one draws its shadows; gn_mask.technique says which."),
    ENTRY(GN_WARNING_CASTER_IGNORED, "Use GN_TECHNIQUE_MAP, which casts everything."),
    ENTRY(GN_WARNING_DEPTH_CONVENTION,
          "Set reversed_depth and clip_zero_to_one as the depth was drawn."),
    ENTRY(GN_WARNING_PAGES_LATE,
          "Some shadows were coarse for a few frames; use coarser meshes far away."),
    ENTRY(GN_WARNING_POOL_FULL,
          "Shadows are coarser; to avoid that, give lights ranges or the view a larger pool."),
    ENTRY(GN_WARNING_NO_PENUMBRA, "Use GN_TECHNIQUE_AUTO for soft shadows."),
    ENTRY(GN_WARNING_CUT_OUT_IGNORED, "Use another technique for a light that shines on cut-outs."),
};

const diagnostic *gn_diagnostic_find(gn_result code) {
  for (size_t i = 0; i < COUNT_OF(DIAGNOSTICS); i++)
    if (DIAGNOSTICS[i].code == code) return &DIAGNOSTICS[i];
  return NULL;
}

void gn_report(host *host, gn_result code, const char *cause, ...) {
  if (!GN_IS_WARNING(code)) host->last_error = code;
  if (!host->log || (GN_IS_WARNING(code) && host->mutes_warnings)) return;

  char detail[768];
  va_list arguments;
  va_start(arguments, cause);
  vsnprintf(detail, sizeof detail, cause, arguments);
  va_end(arguments);

  char message[1024];
  snprintf(message, sizeof message, "%s. %s", detail, gn_diagnostic_find(code)->advice);
  host->log(host->user, code, message);
}
