// Between GL and the CPU back end: reads the host's textures into memory, and uploads the masks.
#pragma once

#include "shadow/errand.h"

// Traces the errand's traced lights, if it has any, into the view's first masks. The other masks in
// their last layer become 1.
bool gn_draw_traced_masks(const errand *errand);

// Copies any of the view's masks to memory, a byte for each pixel.
bool gn_read_drawn_mask(device *device, view *view, int mask, uint8_t *out);

void gn_release_read_back(device *device, view *view);
