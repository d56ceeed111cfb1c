// A stand-in for every function of OpenGL's core profile. WrapGl.cmake writes them.
#pragma once

#include <GL/glcorearb.h>
#include <gnomon/gnomon.h>

typedef enum gl_call_kind {
  CALL_OTHER,
  CALL_ASKS,
  CALL_BINDS_FRAMEBUFFER,
  CALL_LINKS,
  CALL_MAKES_TEXTURE,
  CALL_RUNS,
  CALL_DRAWS_CASTERS
} gl_call_kind;

typedef struct gl_wrapper {
  const char *name;
  gn_proc stand_in;
  gn_proc real;  // The tap fills in the rest.
  gl_call_kind kind;
} gl_wrapper;

// Ends with an entry that has no name.
extern gl_wrapper GL_WRAPPERS[];

// A stand-in calls these on either side of the real function. False skips one that returns nothing.
bool gl_tap_enter(const gl_wrapper *wrapper);
void gl_tap_leave(void);
