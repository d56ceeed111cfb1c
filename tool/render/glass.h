// Draws glass over the finished picture, in no particular order.
#pragma once

#include "render/gpu_model.h"

// Starts as all zeros.
typedef struct glass_pass {
  model_program programs[2];  // For what it lets through, and then for its own light.
} glass_pass;

// The bound framebuffer must have the opaque surfaces' depth.
bool glass_pass_draw(glass_pass *pass, gpu_model *gpu, const gl_context *gl, const lens *lens);

void glass_pass_destroy(glass_pass *pass);
