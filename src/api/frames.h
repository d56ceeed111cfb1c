// Reads a host's description of a frame, and starts one.
#pragma once

#include "api/context.h"

// It touches no GL state.
bool gn_read_frame(gn_context *gn, const api_view *view, const gn_frame_desc *desc, frame *out);

// Plans it, so that the view's last frame is gone, and lists the lights that the CPU is to trace.
bool gn_begin_frame(gn_context *gn, api_view *view, const frame *frame);

// Once it has been drawn.
void gn_finish_frame(api_view *view, const frame *frame);
