// Passes a model between two processes of this program.
#pragma once

#include <stdio.h>

#include "load/model.h"

// Frees the model's large parts as they go, so that the two do not each hold a copy.
bool model_send(model *model, FILE *stream);

// The model must be empty, and is to destroy even if this fails.
bool model_receive(model *out, FILE *stream);
