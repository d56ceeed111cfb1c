// The state guard: puts GL into the state that passes start from, and back into the host's.
#pragma once

#include "gpu/gl/functions.h"

enum { MAX_SETTINGS = 112 };

typedef union setting_value {
  GLint ints[8];
  GLfloat floats[2];
  GLint64 wide[6];
} setting_value;

// Most frames touch only the first. The others are left alone until they are claimed, which saves
// calls, and since GL cannot always tell what a host has set in them.
typedef enum state_group {
  STATE_BASIC,
  STATE_STENCIL,  // With its write mask open.
  STATE_POLYGON_OFFSET,
  STATE_BLENDING,     // It adds.
  STATE_HOST_TARGET,  // Only the first draw buffer is written, at every sample.
  STATE_COMPUTE,
} state_group;

typedef struct state_guard {
  const gl_functions *gl;
  bool restores;     // `saved` holds the host's state, for the groups that are claimed.
  unsigned claimed;  // A bit for each group.
  setting_value saved[MAX_SETTINGS];
} state_guard;

// Leaves the scissor test and the depth test on, a pipeline of all zeros, tight pixel packing, GL's
// own clip range, and nothing else in the way of a triangle.
void gn_state_enter(state_guard *guard, bool restores);
void gn_state_leave(state_guard *guard);

// Does nothing the second time. Claim the stencil with a framebuffer bound that has one: GL cuts
// the reference value that it tells to that buffer's bits.
void gn_state_claim(state_guard *guard, state_group group);

// The host may have had it bound, and a deleted name cannot be bound again.
void gn_state_forget_texture(state_guard *guard, GLuint name);

// The last four leave the host's other draw buffers alone, where GL can.
void gn_set_enabled(const gl_functions *gl, GLenum capability, bool enabled);
void gn_set_blending(const gl_functions *gl, bool enabled);
void gn_set_blend_factors(const gl_functions *gl, const GLenum factors[4]);
void gn_set_blend_equations(const gl_functions *gl, GLenum color, GLenum alpha);
void gn_set_channels(const gl_functions *gl, unsigned channels);
