// Shadows as a forward renderer gets them: gn_shadow, called on the model's own triangles. The
// results are kept as masks, so that they can be shaded and saved like the library's.
#pragma once

#include "render/gpu_model.h"
#include "render/shadows.h"

// Starts as all zeros.
typedef struct lookup_pass {
  char *prelude;
  model_program program;
  GLuint masks, framebuffer;
  int shape[3];
} lookup_pass;

// Fills the shadows' `masks`. It draws the depth buffer again, as it was.
bool lookup_pass_draw(lookup_pass *pass, const gl_context *gl, gpu_model *gpu,
                      const shadow_inputs *inputs, shadows *shadows);

void lookup_pass_destroy(lookup_pass *pass);
