// How far the smooth surface that a host shades stands above each flat triangle.
//
// A facet can face away from a light while its shading normals face it. A shadow ray must then
// start from the smooth surface (Hanika, "Hacking the Shadow Terminator", 2021). At barycentric
// coordinates b its height is the sum over the edges of b[i] b[j] (p[i] - p[j]).(n[i] - n[j]).
#pragma once

#include <float.h>
#include <string.h>

#include "geometry/fans.h"

// That factor for the edge opposite each corner, times twice the triangle's area. As a volume, it
// follows a transform by its determinant alone. Each is the upper half of a float.
typedef struct bulge {
  uint16_t edges[3];
} bulge;

static inline float bulge_of_edge(bulge bulge, int edge) {
  uint32_t bits = (uint32_t)bulge.edges[edge] << 16;
  float volume = 0;
  memcpy(&volume, &bits, sizeof volume);
  return volume;
}

static inline uint16_t pack_edge_volume(double volume) {
  float narrow = (float)clamp(volume, -FLT_MAX, FLT_MAX);
  uint32_t bits = 0;
  memcpy(&bits, &narrow, sizeof bits);
  return (uint16_t)(bits >> 16);
}

// About the largest angle between a triangle's own normal and the smooth surface's.
float gn_bend_of(bulge bulge, const float *const corners[3]);

// From the normals of the soup that the shape was made from, or last moved by.
void gn_bulges_from_normals(const host *host, const shape *shape, const soup *soup, bulge *out);

// Starts as all zeros, and can be kept so that the next call allocates nothing.
typedef struct bulge_scratch {
  fans fans;
  ARRAY(struct face_normal { float at[4]; }) normals;
} bulge_scratch;

// From the shape alone: triangles that meet at less than about 30 degrees share their normals.
bool gn_bulges_from_creases(host *host, const shape *shape, bulge_scratch *scratch, bulge *out);

void gn_bulge_scratch_destroy(host *host, bulge_scratch *scratch);
