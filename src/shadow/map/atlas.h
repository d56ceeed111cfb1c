// The depth texture that holds a plan's cascades, and drawing casters into it.
#pragma once

#include "geometry/cascade.h"
#include "shadow/technique.h"

// Starts as all zeros.
typedef struct atlas {
  texture depth;
  texture thin_marks;  // Beside `depth`, for verdicts: where thin edges are in the light.
  GLuint framebuffer, thin_framebuffer;
} atlas;

// Its texels are lost if the size changes.
bool gn_atlas_resize(const job *job, atlas *atlas, int width, int height);

bool gn_atlas_clear(const job *job, atlas *atlas, rect area);
bool gn_atlas_copy(const job *job, atlas *from, atlas *to, rect area);

// Casters to add to a cascade: those of some groups that can shade some of its cells.
typedef struct atlas_draw {
  const cascade *cascade;
  const float *cells;
  unsigned skipped_groups;  // A bit for each.
} atlas_draw;

bool gn_atlas_draw(const job *job, atlas *atlas, const atlas_draw *draw);

// The caster that is tested at each pixel and not drawn, or NULL.
const caster *gn_tested_ground(const job *job);

uint64_t gn_atlas_bytes(const atlas *atlas);
void gn_atlas_destroy(device *device, atlas *atlas);

static inline rect atlas_whole(const atlas *atlas) {
  return (rect){0, 0, atlas->depth.shape.width, atlas->depth.shape.height};
}
