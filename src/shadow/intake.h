// Gets a depth texture that passes can read, whatever the host has: a viewport in a larger texture,
// multisampled textures, or none.
#pragma once

#include "shadow/errand.h"

// Checks the host's textures, and notes the depth's format in the frame.
bool gn_inspect_textures(const errand *errand);

// Puts the view's own textures in the frame if the host's will not do. The scene must be prepared.
// A pass that reads depth while it draws to the host needs a copy, since the host's may be
// attached.
bool gn_take_in_textures(const errand *errand, bool always_copies);
