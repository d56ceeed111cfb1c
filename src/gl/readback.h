// Brings a small float picture back from the GPU without waiting for it.
#pragma once

#include "gl/device.h"

// Starts as all zeros.
typedef struct readback {
  buffer pixels;
  size_t bytes;
  GLsync fence;  // NULL unless a picture is on its way.
} readback;

// Starts to copy from the bound framebuffer, four floats to a pixel.
bool gn_readback_start(device *device, readback *readback, int width, int height);

bool gn_readback_has_arrived(const device *device, const readback *readback);

// Blocks unless the picture has arrived.
bool gn_readback_finish(const device *device, readback *readback, void *out);

void gn_readback_destroy(device *device, readback *readback);
