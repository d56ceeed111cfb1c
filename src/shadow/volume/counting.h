// Draws volumes so as to count, at each pixel, how many its surface is inside.
#pragma once

#include "shadow/volume/extrusion.h"

typedef struct counting {
  bool in_stencil;      // Otherwise by blending into the bound colour target, which cannot wrap.
  bool reversed_depth;  // Of the bound depth buffer.
  const sight *sight;   // Unless it is NULL, what it says is hidden is left out.
} counting;

// Adds to the counts in the bound framebuffer, and writes no depth.
bool gn_count_volumes(const job *job, const extrusion *extrusion, counting counting);

// Draws an extrusion of OUTLINES, where the frame's surfaces do not hide it.
bool gn_draw_outlines(const job *job, const extrusion *extrusion);
