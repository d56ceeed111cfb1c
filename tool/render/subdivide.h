// Splits the triangles of meshes that dwarf the rest of their scene.
//
// Clipping rounds in proportion to a triangle's size. For a floor of kilometres under a toy, that
// would misplace the floor's depth by part of a pixel, and every shadow on it too.
#pragma once

#include "load/model.h"

// A list: how many times to halve each mesh's edges.
int *choose_subdivisions(const model *model);

// A mesh with lists of its own, and four triangles for each.
mesh subdivide(const mesh *coarse);
