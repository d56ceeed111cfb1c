// Text on a canvas, in the system's sans-serif font.
#pragma once

#include "common/canvas.h"

typedef struct font font;

// NULL after a complaint.
font *font_open(void);
void font_close(font *font);

typedef struct pen {
  const font *font;
  int size;  // A line's height in pixels, without leading.
  rgba color;
} pen;

// The text is UTF-8, and (x, y) is its top left.
void pen_write(pen pen, image *canvas, int x, int y, const char *text);
int pen_measure(pen pen, const char *text);
