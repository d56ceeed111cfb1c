// Reads a scene: a model file, or the name of a built-in one.
#pragma once

#include "load/model.h"

// The model is empty on failure.
bool model_load(const char *name, model *out);
