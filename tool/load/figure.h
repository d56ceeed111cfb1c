// A person of about 3,000 triangles, with a skeleton and a walk. It is 1.75 high, and faces +Z.
#pragma once

#include "load/model.h"

// Linear colours.
typedef struct outfit {
  vec3s skin, hair, shirt, trousers, shoes;
} outfit;

// How far two steps take it.
#define FIGURE_STRIDE 1.34F

// Returns a mesh that any number of figures can share.
int figure_add_mesh(model *model, const outfit *outfit);

typedef struct gait {
  int clip;
  float seconds;  // For two steps.
  float phase;    // The share of those that it has taken at the clip's start.
} gait;

// Adds an instance that walks on the spot, and whose skeleton hangs from a node.
void figure_add(model *model, int mesh, int parent, gait gait);
