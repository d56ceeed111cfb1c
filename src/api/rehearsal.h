// A toy scene that needs every shader that a real one with the same features does. gn_prepare
// renders it, so that no list of shaders has to be kept in step with the techniques.
#pragma once

#include "api/context.h"

// Shaders differ by these. Every rehearsal has static, dynamic, thin and posed casters.
enum { WITH_CUT_OUTS = 1, WITH_GLASS = 2, WITH_CALLBACKS = 4, WITH_SECTIONS = 8 };

typedef struct rehearsal {
  gn_view_desc view;
  gn_frame_desc source;  // Only its textures and what describes them matter.
  const light *lights;   // Only their kinds.
  size_t light_count;
  unsigned features;
  bool only_compiles;
} rehearsal;

// The context is as it was afterwards, but for its shaders.
bool gn_rehearse(gn_context *gn, const rehearsal *rehearsal);
