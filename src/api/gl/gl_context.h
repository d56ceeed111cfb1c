// A context's GL side, for the entry points that use it.
#pragma once

#include "api/gl_side.h"
#include "gl/state.h"
#include "shadow/renderer.h"

typedef struct gl_side {
  device device;
  renderer renderer;
  bool restores_state;
} gl_side;

// NULL after a complaint, also if the context has no GL.
api_view *gn_find_gl_view(gn_context *gn, gn_view handle);

// Between these, GL is in the state that passes assume. The second returns `succeeded`.
void gn_enter_gl(gn_context *gn, saved_state *saved);
bool gn_leave_gl(gn_context *gn, bool succeeded);
