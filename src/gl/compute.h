// What OpenGL 4.3 adds: storage buffers, images, and work that the GPU sizes for itself.
#pragma once

#include "gl/texture.h"

// Makes it anew, full of zeros, if it is smaller than this.
bool gn_storage_reserve(device *device, buffer *buffer, size_t bytes);

void gn_bind_storage(const device *device, GLuint binding, const buffer *buffer);
// Single floats are bound as their bits, since only integers have atomics.
void gn_bind_image(const device *device, GLuint unit, const texture *texture);

// A dispatch is followed by a barrier for all that may read what it wrote. The last two take their
// sizes from an offset in a buffer.
void gn_dispatch(const device *device, int x, int y);
void gn_dispatch_indirect(const device *device, const buffer *sizes, size_t offset);
void gn_draw_indirect(const device *device, GLenum mode, const buffer *sizes, size_t offset);
