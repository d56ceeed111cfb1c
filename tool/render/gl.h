// OpenGL as the command calls it, and the few helpers that its passes share.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <gnomon/gnomon.h>

// What the passes need to know of the current context.
typedef struct gl_context {
  gn_loader get_proc;  // NULL if there is no GL, and only masks can be made.
  gn_gl_level cap;
  bool is_es;
  PFNGLCLIPCONTROLPROC clip_control;  // NULL if there is none.
  gn_backend backend;                 // To ask of the library.
} gl_context;

typedef struct gl_version {
  int number;  // As 43 for 4.3.
  bool is_es;
} gl_version;

// What to ask for in turn, up to a number of 0. Some drivers give exactly the version that is
// asked for, so the best comes first.
const gl_version *gl_versions_for(gn_gl_level level);

// Describes the context that is current.
gl_context gl_describe(gn_loader get_proc, gn_gl_level cap);

// `defines` goes before both sources. 0 after a complaint.
GLuint gl_link(const gl_context *gl, const char *defines, const char *vertex, const char *fragment);

// Binds a texture to a unit and points the current program's sampler at it.
void gl_set_texture(GLuint program, const char *sampler, int unit, GLenum target, GLuint texture);

// An empty, unfiltered 2D texture.
GLuint gl_create_target(GLenum format, int width, int height);

// Binds a new framebuffer with these colour textures and, unless it is 0, a depth texture.
GLuint gl_create_framebuffer(const GLuint *colors, int count, GLuint depth);

// Complains of any GL error, as having happened while `doing` something.
bool gl_check(const char *doing);
