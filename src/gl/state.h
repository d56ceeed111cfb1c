// The state guard: puts GL into the state that every pass assumes, and back into the host's.
#pragma once

#include "gl/device.h"
#include "gl/draw.h"

enum { MAX_SETTINGS = 128 };

typedef union setting_value {
  GLint ints[8];
  GLfloat floats[2];
  GLint64 wide[6];
} setting_value;

typedef struct saved_state {
  setting_value values[MAX_SETTINGS];
} saved_state;

// Most frames touch only the first. The others are left alone until they are claimed, since GL
// cannot always tell what a host has set in them.
typedef enum state_group {
  STATE_BASIC,
  STATE_STENCIL,      // With its write mask open, and the polygon offset that goes with it.
  STATE_BLENDING,     // It adds.
  STATE_HOST_TARGET,  // Only the first draw buffer is written, at every sample.
} state_group;

// Passes may then rely on: the scissor test and the depth test on, GL_LESS, every write mask open,
// tight pixel packing, GL's own clip range, and nothing else in the way of a triangle. A pass that
// changes one of these puts it back, except for the write masks, which each pass sets for itself.
// `saved` lasts until gn_state_leave; with NULL, nothing is put back.
void gn_state_enter(device *device, saved_state *saved);
void gn_state_leave(device *device);

// Claim the stencil with a framebuffer bound that has one: GL cuts the reference value that it
// tells to that buffer's bits.
void gn_state_claim(device *device, state_group group);

// The host may have had it bound, and a deleted name cannot be bound again.
void gn_state_forget_texture(const device *device, GLuint name);

// Keep the library's own basic state across a callback.
void gn_state_save(const device *device, saved_state *saved);
void gn_state_restore(const device *device, const saved_state *saved);

void gn_draw_to_host(device *device, host_target target);
