// The triangles round each vertex.
#pragma once

#include "geometry/shape.h"

// Vertex v's are corners[starts[v]] up to corners[starts[v + 1]]. Starts as all zeros.
typedef struct fans {
  ARRAY(uint32_t) starts;
  ARRAY(uint32_t) corners;  // 3 * triangle + its corner at the vertex.
} fans;

bool gn_fans_list(host *host, const shape *shape, fans *out);
void gn_fans_destroy(host *host, fans *fans);
