// GL textures, counted towards the device's memory, and framebuffers that draw to them.
#pragma once

#include "gl/device.h"

// Gives the texture new storage unless it has that shape already. It keeps its name, which the host
// may have bound, and so cannot change between being an array and not.
bool gn_texture_ensure(device *device, texture *texture, texture_shape shape);

// Fills whole rows, from the first.
void gn_texture_write(const device *device, const texture *texture, int rows, const void *texels);

// Fills whole layers of an array, from the first.
void gn_texture_write_layers(const device *device, const texture *texture, int layers,
                             const void *texels);

// Fills a run of texels, counted along the rows.
void gn_texture_write_run(const device *device, const texture *texture, size_t first, size_t count,
                          const void *texels);

void gn_texture_destroy(device *device, texture *texture);
GLenum gn_internal_format(const texture *texture);
size_t gn_texture_bytes(const texture *texture);

typedef struct attachments {
  const texture *color, *depth;  // Either may be NULL.
  int layer;                     // Of the colour texture.
} attachments;

// Binds the framebuffer, making it if it is 0, with the viewport over all of it.
bool gn_draw_to(const device *device, GLuint *framebuffer, attachments attachments);
