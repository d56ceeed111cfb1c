// Finds the edges from which any triangle soup's shadow volume is extruded.
//
// Each triangle is turned to face the light, and so casts a volume of its own. Neighbours' sides
// cancel where they run opposite ways along an edge, and what is left is the silhouette.
#pragma once

#include "geometry/shape.h"

// Two triangles on one edge, whose sides may cancel. Each is 2 * its number, plus 1 if it runs from
// `to` to `from`. A lone triangle is paired with the one past the last, which never casts.
typedef struct edge_pair {
  uint32_t from, to;
  uint32_t triangles[2];
} edge_pair;

// Starts as all zeros.
typedef struct adjacency {
  ARRAY(edge_pair) pairs;
  float (*planes)[4];  // For each triangle.
  int8_t *facing;      // For each triangle, after gn_face_light: 1, -1 if it is turned, or 0.
} adjacency;

typedef struct silhouette_edge {
  uint32_t from, to;
  uint32_t weight;  // How many sides coincide there.
} silhouette_edge;

typedef ARRAY(silhouette_edge) silhouette;

bool gn_adjacency_build(host *host, const shape *shape, adjacency *out);
void gn_adjacency_refit(const shape *shape, adjacency *adjacency);
void gn_adjacency_destroy(host *host, adjacency *adjacency);

// Fills `facing`, for a light that is a homogeneous point in the space that the matrix leads to.
// The far side of a solid that the light is outside would only double its volume, and gets 0.
void gn_face_light(const shape *shape, adjacency *adjacency, const mat4 *space_from_mesh,
                   vec4 light);

// Appends the edges for the latest `facing`. They run anticlockwise as the light sees them.
bool gn_find_silhouette(host *host, const adjacency *adjacency, silhouette *out);
