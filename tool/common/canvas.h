// Draws on an image, for sheets and for the window's panels. Here y runs down from the top.
#pragma once

#include "common/image.h"

typedef struct box {
  int x, y, width, height;
} box;

typedef uint32_t rgba;  // 0xRRGGBBAA.

// NULL outside the image.
uint8_t *canvas_pixel(const image *canvas, int x, int y);

// Lays a colour over one pixel, by a share of its alpha. An RGBA canvas is premultiplied.
void canvas_blend(image *canvas, int x, int y, rgba color, float share);

void canvas_fill(image *canvas, box box, rgba color);
void canvas_outline(image *canvas, box box, int thickness, rgba color);

// Stretches part of an RGB or RGBA image over a box: by averaging, or with square pixels.
void canvas_copy(image *canvas, box to, const image *source, box from);
