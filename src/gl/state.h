// The state guard: puts GL into the state that every pass assumes, and back into the host's.
#pragma once

#include "gl/device.h"

enum { MAX_SETTINGS = 112 };

typedef union setting_value {
  GLint ints[8];
  GLfloat floats[2];
  GLint64 wide[6];
} setting_value;

typedef struct saved_state {
  setting_value values[MAX_SETTINGS];
} saved_state;

void gn_state_save(const device *device, saved_state *saved);
void gn_state_restore(const device *device, const saved_state *saved);

// Passes may then rely on: the scissor test and the depth test on, GL_LESS, every write mask open,
// tight pixel packing, GL's own clip range, and nothing else in the way of a triangle. A pass that
// changes one of these puts it back, except for the write masks, which each pass sets for itself.
void gn_state_reset(device *device);

// Call it before using the stencil buffer, blending or a polygon offset. It opens the stencil's
// write mask and makes blending add. These are left alone otherwise, since GL cannot tell all that
// a host may have set in them.
void gn_state_claim_extras(device *device);
