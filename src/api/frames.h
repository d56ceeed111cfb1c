// Reads a host's description of a frame.
#pragma once

#include "api/context.h"

// It touches no GL state.
bool gn_read_frame(gn_context *gn, const gn_frame_desc *desc, frame *out);
