// Lights the G-buffer.
#pragma once

#include "render/gl.h"
#include "render/lens.h"

enum { MAX_LIGHTS = 128 };  // As in shade.frag.glsl.

// Starts as all zeros.
typedef struct shading {
  GLuint programs[8];  // By whether there are masks, occlusion and transparency.
  GLuint lights, no_vertices;
} shading;

typedef struct shading_inputs {
  const lens *lens;
  const light *lights;   // A list.
  const gn_mask *masks;  // Beside the lights, in one texture. NULL for no shadows.
  GLuint depth, colors, normals;
  bool are_colored;  // The masks.
  bool occlusion;    // Darkens the sky's light in corners, with noise that samples average away.
  bool transparent;  // The sky is clear, and so is the ground but for its shadows.
  int sample;
  float exposure;
} shading_inputs;

// Draws to the bound framebuffer.
bool shading_draw(shading *shading, const gl_context *gl, const shading_inputs *inputs);

void shading_destroy(shading *shading);
