// GL textures, counted towards the device's memory, and framebuffers that draw to them.
#pragma once

#include "gl/device.h"

typedef enum texture_format {
  FORMAT_R8,
  FORMAT_RG8,
  FORMAT_RGBA8,
  FORMAT_R16F,
  FORMAT_RGBA16F,
  FORMAT_R32F,
  FORMAT_RG32F,
  FORMAT_RGBA32F,
  FORMAT_RG32UI,
  FORMAT_RGBA32UI,
  FORMAT_DEPTH16,
  FORMAT_DEPTH32F,
  FORMAT_DEPTH32F_STENCIL,
} texture_format;

typedef struct texture_shape {
  texture_format format;
  int width, height;
  int layers;  // 0 for a texture that is not an array.
} texture_shape;

// Starts as all zeros.
typedef struct texture {
  GLuint name;
  texture_shape shape;
} texture;

// Gives the texture new storage unless it has that shape already. It keeps its name, which the host
// may have bound, and so cannot change between being an array and not.
bool gn_texture_ensure(device *device, texture *texture, texture_shape shape);

// Fills whole rows, from the first.
void gn_texture_write(const device *device, const texture *texture, int rows, const void *texels);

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
