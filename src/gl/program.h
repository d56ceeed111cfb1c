// Shader programs, each compiled when it is first used.
#pragma once

#include "gl/device.h"

enum { MAX_OPTIONS = 16 };

typedef struct program_source {
  const char *vertex, *fragment;        // From the generated shaders.h.
  const char *options[MAX_OPTIONS];     // Macros, defined as 1 or 0 by the bits of `options`.
  const char *textures[TEXTURE_UNITS];  // The sampler that reads each unit.
  const char *compute;                  // In place of the other two stages.
} program_source;

bool gn_use_program(device *device, const program_source *source, unsigned options);
