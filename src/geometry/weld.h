// Finds the vertices that are the same.
#pragma once

#include "base/host.h"

typedef struct weld_key {
  float position[3];
  float uv[3];     // With the vertex's alpha.
  uint32_t group;  // Vertices of different groups never weld.
} weld_key;

// Sets first_twin[i] to the first key that equals key i, and counts the distinct keys.
bool gn_weld(host *host, const weld_key *keys, uint32_t count, uint32_t *first_twin,
             uint32_t *distinct);
