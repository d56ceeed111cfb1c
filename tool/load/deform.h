// Morphing and skinning, on the CPU, since the library and the ray tracer want the vertices too.
#pragma once

#include "load/model.h"

// Sets the mesh's vertices and its instance's pose, from the deformer's weights and the nodes.
void deform(model *model, const deformer *deformer);
