// GL buffers, counted towards the device's memory.
#pragma once

#include "gl/device.h"

// Replaces the storage, so that the call never waits for draws that still read the old one. The
// buffer stays bound to `target`. A buffer starts as all zeros.
bool gn_buffer_fill(device *device, buffer *buffer, GLenum target, const void *data, size_t bytes,
                    GLenum usage);

// Changes a few of its bytes, which drivers queue behind the draws that still read them.
void gn_buffer_write(const device *device, const buffer *buffer, GLenum target, size_t offset,
                     const void *data, size_t bytes);

void gn_buffer_destroy(device *device, buffer *buffer);

// Every block is given this size, so that a pass never finds its predecessor's too small for it.
enum { BLOCK_BYTES = 640 };

bool gn_set_block_bytes(device *device, block_binding binding, const void *data, size_t bytes);

// Gives the following draws a uniform block, from a struct or an array that is laid out as std140.
// One that is too large does not compile.
#define SET_BLOCK(device, binding, block)       \
  gn_set_block_bytes(device, binding, &(block), \
                     sizeof(char[sizeof(block) <= BLOCK_BYTES ? (int)sizeof(block) : -1]))
