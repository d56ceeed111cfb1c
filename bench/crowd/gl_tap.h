// A GL loader that counts the calls made through it, and times them.
#pragma once

#include "render/gl.h"

typedef struct gl_tally {
  long calls;
  long runs, framebuffer_binds, queries;  // Of those: draws and dispatches; binds; questions.
  double cpu_ms;                          // This thread's, inside them.
  long uploaded_bytes;
  int programs;       // Linked.
  int programs_used;  // Of those, the ones that a draw or a dispatch has run.
  long textures;      // Given new storage.
} gl_tally;

// Starts the tally afresh, so there is one tap at a time. With `skips_casters`, the calls that cull
// or draw casters on the GPU are counted and not made.
gn_loader gl_tap_open(gn_loader real, bool skips_casters);

gl_tally gl_tap_read(void);

// The processor time that this thread has taken, which other programs hardly change.
double thread_cpu_ms(void);
