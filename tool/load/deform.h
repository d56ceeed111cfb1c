// Morphing and skinning. Skinning is left to those who draw or trace, wherever a mesh's skin can
// hold the weights.
#pragma once

#include "load/model.h"

// Moves a new deformer's influences into its mesh's skin, if they fit.
void deformer_make_skin(model *model, deformer *deformer);

// Sets the instance's pose and joints, from the deformer's weights and the nodes. True if the
// mesh's vertices have changed too.
bool deform(model *model, const deformer *deformer, bool has_new_weights);
