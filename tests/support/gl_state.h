// Sets and reads GL's state from lists that owe nothing to the library's own.
#pragma once

#include "render/gl.h"

enum { SCRAMBLED_UNITS = 9, MAX_STATE_VALUES = 512 };

// What the context has, and objects to bind in it.
typedef struct scrambler {
  const gl_context *gl;
  int version;  // 33 for 3.3.
  bool is_compatible;
  GLuint buffer, flat_texture, layered_texture, sampled_texture, sampler, vertex_array, framebuffer;
  GLuint program;
} scrambler;

scrambler scrambler_create(const gl_context *gl);

// Draws from drand48. The second gives GL's defaults, but leaves the framebuffer and the viewport.
void scramble(const scrambler *scrambler, bool keeps_target);
void unscramble(const scrambler *scrambler);

typedef struct gl_state {
  struct state_value {
    GLenum name;
    GLuint index;
    double values[4];
  } values[MAX_STATE_VALUES];
  int count;
} gl_state;

// The stencil's settings are read with `stencilled` bound, since GL cuts them to its bits.
void read_gl_state(const scrambler *scrambler, GLuint stencilled, gl_state *out);

// Says what differs.
bool gl_states_match(const gl_state *before, const gl_state *after);
