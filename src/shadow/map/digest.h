// What a filter works out once from a light's maps, and keeps until they are drawn again: a soft
// light's penumbra mask, or EVSM's blurred moments.
#pragma once

#include "shadow/map/cache.h"

// Starts as all zeros.
typedef struct digest {
  texture texture;
  double light_size;  // What it was made for; 0 for moments.
} digest;

// What all lights take turns with. So does this.
typedef struct digest_scratch {
  texture edges, half_spread;
  GLuint framebuffer;
} digest_scratch;

// Call it after each update of the cache. It frees the texture if the light's filter has no use for
// one.
bool gn_digest_update(const job *job, const map_cache *cache, const cascade_plan *plan,
                      digest_scratch *scratch, digest *digest);

void gn_digest_scratch_destroy(device *device, digest_scratch *scratch);
