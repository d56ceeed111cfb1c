// Puts pictures and panels in the window's framebuffer.
#pragma once

#include "common/image.h"
#include "render/gl.h"

// Starts as all zeros.
typedef struct screen {
  GLuint kept_texture, kept_framebuffer;
  GLuint panel_program, panel_texture, no_vertices;
  int height;
} screen;

// Keeps a copy of a framebuffer's picture.
void screen_keep(screen *screen, GLuint framebuffer, int width, int height);

// Shows a framebuffer's picture left of the seam, and the kept one right of it.
void screen_show(screen *screen, GLuint framebuffer, int width, int height, int seam);

// Then lays a premultiplied RGBA image over it. (x, y) is its top left, from the window's.
bool screen_overlay(screen *screen, const gl_context *gl, const image *panel, int x, int y);

void screen_destroy(screen *screen);
